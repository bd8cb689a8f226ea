// A number, kept as it is typed. The server has the one parser, and says what it made of the text.
import { $, setText } from "../dom.js";
import { goOn } from "../focus.js";
import * as textField from "../text-field.js";
import { t } from "../words.js";

/** @import { Controls, Question } from "../question.js" */

/** A pause in typing, after which a text that isn't a number gets its message. */
const PAUSE_MS = 900;

export const { blank } = textField;

/** The value of a text that leaves no doubt. `1.500` does: it may be fifteen hundred. @param {string} text */
export function plainNumber(text) {
  return /^-?\d{1,15}(\.(\d\d?|\d{4,15}))?$/.test(text.trim()) ? Number(text) : undefined;
}

/** @param {Question<textField.Fields>} question @returns {Controls<textField.Fields>} */
export function mount(question) {
  const field = textField.mount(question);
  let timer = 0;
  $(".typed", question.card).addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => question.revealProblem(), PAUSE_MS);
  });

  function confirm() {
    if (question.entry.text && !question.isDeferred) question.edit({});
    goOn(question.page);
  }

  return {
    ...field,
    paint() {
      field.paint();
      const { text } = question.entry;
      const [value] = question.given;
      const isObvious = value === undefined || !text.trim() || value === Number(text);
      setText($(".reading", question.card), isObvious ? "" : t("script.read_as", { value }));
    },
    given() {
      const { text } = question.entry;
      const value = plainNumber(text);
      return value !== undefined ? [value] : text.trim() ? question.verdict.given : [];
    },
    key: (key, target) => (key === "Enter" && target === field.focusTarget() ? confirm : undefined),
  };
}
