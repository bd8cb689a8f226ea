// Moving between questions.
import { isAsked, isDone } from "./answers.js";
import { OPTION, WRITE_IN } from "./choice.js";
import { $, $$, form, on } from "./page.js";
import { questionAt, questions } from "./questions.js";

/** @typedef {import("./answers.js").Question} Question */

/** @type {Question | undefined} */
let last;
/** The control that got the focus on load, until the first key. @type {HTMLElement | undefined} */
let unseen;

/** The question that has the focus, or had it last. */
export const current = () => questionAt(document.activeElement) ?? last;

const asked = () => [...questions.values()].filter(isAsked);

/** The controls that the arrow keys visit. @param {Question} question @returns {HTMLElement[]} */
export function stopsOf({ card }) {
  return $$(`.option:not([hidden]) > label > input, ${WRITE_IN}`, card);
}

/** @param {Question} question @returns {HTMLElement} */
function controlOf(question) {
  const stops = question.labels.length ? stopsOf(question) : $$('.typed, [data-do="choose"]', question.card);
  const chosen =
    question.type === "single" &&
    stops.find((stop) => $(`${OPTION}:checked`, stop.closest(".option") ?? stop));
  return chosen || stops[0] || $(".filter", question.card);
}

/** Focuses a control, scrolling no further than needed. @param {HTMLElement} control */
export function focusOn(control) {
  control.focus({ preventScroll: true });
  (control.closest(".option") ?? control).scrollIntoView({ block: "nearest" });
  control.scrollIntoView({ block: "nearest" });
}

/** With no question, goes to the summary. @param {Question | undefined} question */
export function go(question) {
  if (!question) return $("#summary").focus();
  const { card } = question;
  // A panel just before the question is there to be read first, so it comes into view too if it can.
  const before = /** @type {HTMLElement | null} */ (card.previousElementSibling);
  if (before?.matches(".info:not([hidden])")) before.scrollIntoView({ block: "nearest" });
  card.scrollIntoView({ block: "nearest" });
  focusOn(controlOf(question));
}

/** @param {1 | -1} step */
export function goOn(step) {
  const all = asked();
  const from = document.activeElement?.closest("#bar, .comment") ? undefined : current();
  const index = from ? all.indexOf(from) : all.length;
  go(all[Math.max(0, index + step)]);
}

export function goToUnanswered() {
  const all = asked();
  const after = all.indexOf(/** @type {Question} */ (current())) + 1;
  go([...all.slice(after), ...all.slice(0, after)].find((question) => !isDone(question)));
}

/** If the first question has the focus but is out of view, scrolls to it and says so. */
export function revealFirst() {
  const control = unseen;
  unseen = undefined;
  if (!control || control !== document.activeElement) return false;
  const { top, bottom } = control.getBoundingClientRect();
  if (bottom > 0 && top + Math.min(bottom - top, 16) <= $("#bar").getBoundingClientRect().top) return false;
  go(current());
  return true;
}

form.addEventListener("focusin", (/** @type {Event} */ { target }) => {
  last = questionAt(target) ?? last;
});
on("go", go);
on("card", ({ question, hadFocus }) => hadFocus && go(question));
on("ready", () => {
  history.scrollRestoration = "manual";
  const [first] = asked();
  unseen = first && controlOf(first);
  (unseen ?? $("#summary")).focus({ preventScroll: true });
});

// Nothing that gets the focus may lie under a bar.
const bars = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    const height = getComputedStyle(target).position === "sticky" ? target.clientHeight : 0;
    const name = `scrollPadding${target.id === "top" ? "Top" : "Bottom"}`;
    Object.assign(document.documentElement.style, { [name]: `${height + 12}px` });
    if (target.id === "top") for (const side of $$("#queue, #outline")) side.style.top = `${height + 12}px`;
  }
});
for (const bar of $$("#top, #bar")) bars.observe(bar);
