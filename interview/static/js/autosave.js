// Each edit goes to localStorage at once, and to the server as soon as the line is free.
import { data, emit, on, request, setState } from "./page.js";
import { complain, questions } from "./questions.js";

/** @typedef {import("./answers.js").Question} Question */

const PREFIX = `interview:${data.id}:`;
const KEEP_MS = 30 * 86_400_000;
/** @type {Set<Question>} */
const unsent = new Set();
/** @type {Promise<unknown>} */
let line = Promise.resolve();
let scheduled = false;

/** Storage may be full, blocked or absent, and the server has the draft too. @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {}
}

/** Posts an action with the entries that the server lacks. @param {string} action @param {object} fields @param {RequestInit} options */
export async function send(action, fields = {}, options = {}) {
  const batch = new Map([...unsent].map((question) => [question, question.entry]));
  const entries = [...batch].map(([{ id }, entry]) => [id, entry]);
  const reply = await request("POST", action, { entries, ...fields }, options);
  if (!reply.state) return reply;
  const problems = new Map(reply.problems);
  for (const [question, entry] of batch) {
    if (question.entry === entry && !problems.has(question.id)) unsent.delete(question);
  }
  if (reply.state.status === "open") {
    for (const [id, text] of problems) {
      const question = questions.get(id);
      if (question) complain(question, text);
    }
  } else setState(reply.state);
  return reply;
}

/** Resolves once the server has every edit so far, or can't be reached. */
export function flush() {
  line = line.then(() => {
    scheduled = false;
    return unsent.size && data.state.status === "open" ? send("change").catch(retry) : undefined;
  });
  return line;
}

/** The entries are still unsent. If the stream is down too, they go out when it is back. */
function retry() {
  if ("connected" in document.documentElement.dataset) setTimeout(flush, 1000);
}

export const hasUnsent = () => unsent.size > 0;

on("edit", (/** @type {Question} */ question) => {
  unsent.add(question);
  withStorage((storage) =>
    storage.setItem(PREFIX + question.id, JSON.stringify({ version: 1, ...question.entry })),
  );
  if (!scheduled) setTimeout(flush, 50);
  scheduled = true;
});

on("online", flush);

on("start", () =>
  withStorage((storage) => {
    for (const key of Object.keys(storage).filter((name) => name.startsWith("interview:"))) {
      withStorage(() => {
        const { version, ...entry } = JSON.parse(storage.getItem(key) ?? "");
        const question = key.startsWith(PREFIX) ? questions.get(key.slice(PREFIX.length)) : undefined;
        if (version !== 1) return;
        if (question && entry.at > question.entry.at) {
          Object.assign(question, { entry, acted: true });
          unsent.add(question);
          emit("change", question);
        } else if (entry.at < Date.now() - KEEP_MS) storage.removeItem(key);
      });
    }
  }),
);

on("state", ({ status, delivery }) => {
  if (status !== "completed" || delivery === "unsaved" || unsent.size) return;
  withStorage((storage) => {
    for (const key of Object.keys(storage)) if (key.startsWith(PREFIX)) storage.removeItem(key);
  });
});
