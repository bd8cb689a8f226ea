// The page's messages, in the person's language.
import { $ } from "#js/dom.js";

/** @type {Record<string, string>} */
const catalogue = {};

/** @param {Record<string, string>} words */
export function addWords(words) {
  Object.assign(catalogue, words);
}

/** A message from the catalogue. @param {string} key @param {Record<string, unknown>} details */
export function t(key, details = {}) {
  const text =
    catalogue[key] ?? ((details.count === 1 && catalogue[`${key}_one`]) || catalogue[`${key}_other`]);
  return text.replace(/\{\{(\w+)\}\}/g, (_, name) => String(details[name]));
}

/** Tells screen readers. @param {string} text */
export function announce(text) {
  $("#announcer").textContent = text;
}
