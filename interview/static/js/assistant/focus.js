// New options replace a card at a moment that the person didn't choose. Were the focus to move from a text
// field to an option then, the rest of their typing would pick things.
import { labelAt } from "../choice.js";
import { $, $$, form } from "../page.js";
import { questionAt } from "../questions.js";

/** @type {{field: any, label: string | undefined} | undefined} */
let latest;
/** @type {typeof latest} */
let earlier;

form.addEventListener("focusin", (/** @type {{target: HTMLElement}} */ { target }) => {
  const question = questionAt(target);
  earlier = latest;
  latest = { field: target, label: question && labelAt(question, target) };
});

/** Puts the focus back where it was. @param {import("../answers.js").Question} question @param {HTMLElement} old */
export function keepFocus(question, old) {
  // The page has already moved it into the new card, which a window in the background doesn't report.
  const before = latest?.field === document.activeElement ? earlier : latest;
  if (!before) return;
  const { field, label } = before;
  const rows = $$(".option", question.card);
  const row = field.closest(".option") && rows.find((each) => labelAt(question, each) === label);
  const kind = [".note", ".filter", '.write-in [type="text"]', ".option input"].find((s) => field.matches(s));
  const twin = old.contains(field) ? kind && $(kind, row ?? question.card) : field;
  twin?.focus();
  if (twin && twin !== field && field.selectionStart !== null) {
    if (kind === ".filter") {
      twin.value = field.value;
      twin.dispatchEvent(new Event("input", { bubbles: true }));
    }
    twin.setSelectionRange(field.selectionStart, field.selectionEnd);
  }
}
