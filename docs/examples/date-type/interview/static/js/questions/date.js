// `date`: question.js describes the controls. A card has other inputs than the type's, so select by class.
// No key goes on to the next question unless the type says so.

import { $, setValue } from "#js/dom.js";
import { goOn } from "#js/focus.js";

/** @import { Controls, Question } from "#js/question.js" */

export const blank = { text: "" };

/** @param {Question<typeof blank>} question @returns {Controls<typeof blank>} */
export function mount(question) {
  const field = $("input.typed", question.card, HTMLInputElement);
  field.addEventListener("input", () => question.edit({ text: field.value }));
  return {
    paint: () => setValue(field, question.entry.text),
    given: () => (question.entry.text ? [question.entry.text] : []),
    focusTarget: () => field,
    key: (key, target) => (key === "Enter" && target === field ? () => goOn(question.page) : undefined),
  };
}
