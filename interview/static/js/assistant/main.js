// The assistant, which only a page with a model loads.
import { labelAt, OPTION } from "../choice.js";
import { $, element, form, on, t } from "../page.js";
import { questionAt, questions } from "../questions.js";
import { closeAsk, offerAsking, openAsk } from "./asking.js";
import { keepFocus } from "./focus.js";
import { closeReview, offerRevising } from "./revising.js";

/** @param {import("../answers.js").Question} question */
function furnish(question) {
  if (!question.labels.length) return;
  offerAsking(question);
  offerRevising(question);
}

for (const question of questions.values()) furnish(question);

on("card", ({ question, old, hadFocus }) => {
  furnish(question);
  if (hadFocus) keepFocus(question, old);
});

form.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  const question = questionAt(target);
  if (!question || event.isComposing || event.keyCode === 229 || event.repeat) return;
  if (event.key === "Escape") {
    const inReview = target.closest(".revising") && closeReview(question);
    if (inReview || closeAsk(question, target) || closeReview(question)) event.preventDefault();
  } else if (/^a$/i.test(event.key) && target.matches(OPTION)) {
    const label = labelAt(question, target);
    if (label === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    openAsk(question, label);
  }
});

$("#keys-dialog dl").lastElementChild.previousElementSibling.before(
  element("dt", {}, element("kbd", {}, "a")),
  element("dd", {}, t("assistant.key")),
);
