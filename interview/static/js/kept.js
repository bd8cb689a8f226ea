// What the list and the forms leave for each other in the browser. None of it is the inbox's secret.
import { Store } from "#js/storage.js";

/** @type {Store<{at: number, value: string}>} */
const store = new Store("inbox", "all");

/** @typedef {"browser" | "returnKey" | "sound" | "submitted"} Name */

/** @param {Name} name */
export const kept = (name) => store.get(name)?.value ?? "";

/** @param {Name} name @param {string} value */
export const keep = (name, value) => store.set(name, { at: Date.now(), value });
