// The controls of an entry that is one text field. The comment on the whole form is just that.
import { $, isTextField, moveCaretToEnd, setValue } from "#js/dom.js";

/** @import { Controls, Question } from "#js/question.js" */

/** @typedef {{text: string}} Fields */

/** @type {Fields} */
export const blank = { text: "" };

/** @param {Question<Fields>} question @returns {Controls<Fields>} */
export function mount(question) {
  const field = $(".typed", question.card);
  if (!isTextField(field)) throw new TypeError(field.tagName);
  moveCaretToEnd(field);
  field.addEventListener("input", () => question.edit({ text: field.value }));
  return {
    paint: () => setValue(field, question.entry.text),
    given: () => (question.entry.text.trim() ? [question.entry.text] : []),
    focusTarget: () => field,
  };
}
