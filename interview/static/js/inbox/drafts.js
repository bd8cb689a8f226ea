// Replies and reasons that haven't been sent. Each keeps its row listed, whatever becomes of the agent.
import { keyOf } from "#js/inbox/rows.js";
import { Store } from "#js/storage.js";

/** @import { Row } from "#js/inbox/rows.js" */
/** @typedef {{at: number, text: string, row: Row}} Draft */

/** @type {Store<Draft>} */
const store = new Store("replies", "inbox");
/** Storage may be blocked, so this is the truth. @type {Map<string, Draft>} */
const drafts = new Map();

/** Reads what the browser has kept. @param {string | null} secret What that is encrypted with. */
export function loadDrafts(secret) {
  store.secret = secret;
  for (const name of store.names()) {
    const draft = store.get(name);
    if (draft) drafts.set(name, draft);
  }
}

/** @param {Row} row */
export const draftOf = (row) => drafts.get(keyOf(row))?.text ?? "";

/** With no text, forgets it. @param {Row} row @param {string} text */
export function keepDraft(row, text) {
  const [key, draft] = [keyOf(row), { at: Date.now(), text, row }];
  if (text) {
    drafts.set(key, draft);
    store.set(key, draft);
  } else {
    drafts.delete(key);
    store.delete(key);
  }
}

/** The rows that have a draft and are not among these. @param {Row[]} listed @returns {Row[]} */
export function orphans(listed) {
  const keys = new Set(drafts.size ? listed.map(keyOf) : []);
  return [...drafts].filter(([key]) => !keys.has(key)).map(([, { row }]) => ({ ...row, is_awaited: false }));
}
