// The assistant, which only a page with a model loads. It serves every question that has rows of options.

import { Asking } from "#js/assistant/asking.js";
import { Calls } from "#js/assistant/calls.js";
import { Revising } from "#js/assistant/revising.js";
import { $, $$, element, find, isComposing, isTextField } from "#js/dom.js";
import { labelAt, OPTION, WRITE_IN } from "#js/questions/choice/rows.js";
import { Choice } from "#js/questions/choice.js";
import { addWords, t } from "#js/words.js";

/** @import { Question } from "#js/question.js" */
/** @import { Fields } from "#js/questions/choice/entry.js" */

/**
 * New options replace a card at a moment that the person didn't choose. This finds the control that had the
 * focus in the new card, so that their typing goes on where it was.
 * @param {Question} question @param {Element} field @param {string[]} oldLabels
 */
function restoreFocus({ card, labels }, field, oldLabels) {
  const label = labelAt(oldLabels, field);
  const row = $$(".option", card).find((each) => labelAt(labels, each) === label);
  const kind = [".note", ".filter", WRITE_IN, OPTION].find((selector) => field.matches(selector));
  const twin = kind && (find(kind, kind === ".filter" ? card : (row ?? card)) ?? find(WRITE_IN, card));
  if (!twin) return;
  twin.focus({ preventScroll: true });
  if (!isTextField(twin) || !isTextField(field)) return;
  if (kind === ".filter") {
    twin.value = field.value;
    twin.dispatchEvent(new Event("input", { bubbles: true }));
  }
  twin.setSelectionRange(field.selectionStart, field.selectionEnd);
}

/** @param {import("#js/page.js").Page} page */
export function mount(page) {
  if (!page.assistant) return;
  const calls = new Calls(page, page.assistant);
  addWords(calls.setup.words);
  /** They outlive a card, which is replaced at each revision. @type {Map<Question | undefined, [Asking, Revising?]>} */
  const parts = new Map();

  /** @param {Question} question */
  function furnish(question) {
    for (const part of parts.get(question) ?? []) part?.attach();
  }

  for (const question of page.questions.values()) {
    if (!(question.controls instanceof Choice)) continue;
    const asking = new Asking(/** @type {Question<Fields>} */ (question), calls);
    const isFixed = calls.setup.fixed.includes(question.id);
    parts.set(question, [asking, isFixed ? undefined : new Revising(question, calls, asking)]);
    furnish(question);
  }

  page.on("card", ({ question, focused, labels }) => {
    furnish(question);
    if (focused && !focused.isConnected) restoreFocus(question, focused, labels);
  });
  // A preview that can't be fetched stays as it is: accepting it would fail too, and say why.
  page.on("change", (question) =>
    parts
      .get(question)?.[1]
      ?.refresh()
      .catch(() => {}),
  );

  page.form.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const [asking, revising] = parts.get(page.questionAt(target)) ?? [];
    if (!asking || !(target instanceof HTMLElement) || event.defaultPrevented) return;
    if (isComposing(event) || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Escape") {
      const inReview = target.closest(".revising") && revising?.close();
      if (inReview || asking.closeAround(target) || revising?.close()) event.preventDefault();
    } else if (/^a$/i.test(key) && target.matches(OPTION)) {
      const label = labelAt(asking.question.labels, target);
      if (label === undefined) return;
      event.preventDefault();
      asking.open(label);
    }
  });

  const row = [element("dt", {}, element("kbd", {}, "a")), element("dd", {}, t("assistant.key"))];
  if (parts.size) $("#keys-dialog dt:last-of-type").before(...row);
}
