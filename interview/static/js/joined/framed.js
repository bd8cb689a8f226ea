// A form in the inbox of another machine. It is in a sandboxed frame there, and `joined/main.js` is around it.
import { interviewId } from "#js/server.js";
import { borrow } from "#js/storage.js";

export let hasWayBack = false;

/** Other versions hear this, so only add to it. @param {string} type @param {object} [fields] */
export const tell = (type, fields) => parent.postMessage({ type, ...fields }, "*");

/** Borrows the storage that a sandbox lacks. */
export async function greet() {
  /** @type {{records: [string, string][], hasWayBack: boolean}} */
  const reply = await new Promise((resolve) => {
    addEventListener("message", ({ source, data }) => source === parent && resolve(data));
    tell("hello", { form: location.pathname.split("/").at(-2), interview: interviewId() });
  });
  hasWayBack = reply.hasWayBack;
  borrow(new Map(reply.records), (key, value) => tell("store", { key, value }));

  const tellTitle = () => tell("title", { title: document.title });
  new MutationObserver(tellTitle).observe(document.head, { subtree: true, childList: true });
  tellTitle();
  addEventListener("pagehide", () => tell("gone"));
}
