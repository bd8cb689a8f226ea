// A number, kept as it is typed. The server has the one parser, and says what it made of the text.
import { $, setText } from "#js/dom.js";
import { goOn } from "#js/focus.js";
import { repeating } from "#js/keyboard.js";
import * as textField from "#js/text-field.js";
import { t } from "#js/words.js";

/** @import { Controls, Question } from "#js/question.js" */

/** A pause in typing, after which a text that isn't a number gets its message. */
const PAUSE_MS = 900;

export const { blank } = textField;

/** The value of a text that leaves no doubt. `1.500` does: it may be fifteen hundred. @param {string} text */
export function plainNumber(text) {
  return /^-?\d{1,15}(\.(\d\d?|\d{4,15}))?$/.test(text.trim()) ? Number(text) : undefined;
}

/**
 * The next number up or down that fits the bounds, and the steps if there are any.
 * @param {number} value @param {number} direction @param {{min?: number, max?: number, step?: number}} rules
 */
export function stepped(value, direction, { min, max = Infinity, step }) {
  const tidy = (/** @type {number} */ number) => Number(number.toPrecision(15));
  const start = min ?? 0;
  if (!step) return Math.max(min ?? -Infinity, Math.min(max, tidy(value + direction)));
  const index = tidy((value - start) / step);
  const wanted = direction > 0 ? Math.floor(index) + 1 : Math.ceil(index) - 1;
  const highest = Math.floor(tidy((max - start) / step));
  return tidy(start + Math.max(min === undefined ? -Infinity : 0, Math.min(highest, wanted)) * step);
}

/** @param {Question<textField.Fields>} question @returns {Controls<textField.Fields>} */
export function mount(question) {
  const field = textField.mount(question);
  const input = $(".typed", question.card, HTMLInputElement);
  const [min, max, step] = ["aria-valuemin", "aria-valuemax", "data-step"].map((name) =>
    input.hasAttribute(name) ? Number(input.getAttribute(name)) : undefined,
  );
  let timer = 0;
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => question.revealProblem(), PAUSE_MS);
  });
  // So that typing 5 over a prefilled 10 gives 5.
  input.addEventListener("focus", () => question.entry.touched || input.select());

  function confirm() {
    if (question.entry.text && !question.isDeferred) question.edit({});
    goOn(question.page);
  }

  /** Text that isn't a number stays as it is. @param {number} direction */
  function nudge(direction) {
    const [value = question.entry.text.trim() ? undefined : 0] = question.given;
    if (typeof value !== "number") return;
    question.edit({ text: String(stepped(value, direction, { min, max, step })) });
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
    key(key, target) {
      const direction = { ArrowUp: 1, ArrowDown: -1 }[key];
      if (target !== input) return undefined;
      if (direction) return repeating(() => nudge(direction));
      return key === "Enter" ? confirm : undefined;
    },
  };
}
