// Text and number answers, and the comment.
import { $, form, on } from "./page.js";
import { edit, questionAt } from "./questions.js";

/** A number field hides what isn't a number. This stands in, so that it is refused and not skipped. @param {HTMLInputElement} field */
const textOf = (field) => (field.validity.badInput ? "?" : field.value);

form.addEventListener("input", (/** @type {{target: HTMLInputElement}} */ { target }) => {
  const question = questionAt(target);
  if (question && target.matches(".typed")) edit(question, { text: textOf(target) });
});

on("change", ({ card, entry }) => {
  const field = $(".typed", card);
  if (field && textOf(field) !== entry.text) field.value = entry.text;
});
