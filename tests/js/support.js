// What the page's scripts expect of a browser, for those that never touch the document.
import { readFileSync } from "node:fs";
import { addWords } from "../../interview/static/js/words.js";

addWords(JSON.parse(readFileSync(new URL("../../interview/languages/en.json", import.meta.url), "utf8")));

/** A new, empty localStorage. Its items are its own properties, as a browser's are. */
export function useStorage() {
  globalThis.localStorage = Object.create({
    getItem(key) {
      return Object.hasOwn(this, key) ? this[key] : null;
    },
    setItem(key, value) {
      this[key] = value;
    },
    removeItem(key) {
      delete this[key];
    },
  });
  return globalThis.localStorage;
}

/** A page with events and nothing on it. */
export function barePage(fields = {}) {
  const listeners = [];
  return {
    id: "abc",
    isOnline: true,
    state: { status: "open" },
    questions: new Map(),
    apply() {},
    markSaving() {},
    on: (name, listener) => listeners.push([name, listener]),
    emit: (name, detail) => Promise.all(listeners.map(([its, listener]) => its === name && listener(detail))),
    ...fields,
  };
}

/** Has `answer(method, path, options)` stand for the server. Returns the list of "METHOD path" so far. */
export function useServer(answer = () => ({})) {
  const log = [];
  // Every request names its interview.
  globalThis.document = { documentElement: { dataset: { interview: "abc" } } };
  globalThis.fetch = async (path, options) => {
    log.push(`${options.method} ${path.split("?")[0]}`);
    const reply = await answer(options.method, path, options);
    return reply instanceof Response ? reply : Response.json(reply);
  };
  return log;
}
