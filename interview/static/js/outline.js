// A long form's outline, with each question's state.
import { isAsked, isDone } from "./answers.js";
import { go } from "./focus.js";
import { $, element, form, on, t } from "./page.js";
import { questionAt, questions, titleOf } from "./questions.js";

/** @typedef {import("./answers.js").Question} Question */

const BATCH = 40;
const outline = $("#outline");
/** @type {Map<Question, HTMLElement>} */
const rows = new Map();

/** @param {Question} question */
function paint(question) {
  const row = rows.get(question);
  if (!row) return;
  const done = isDone(question);
  const text = `${question.card.dataset.number}. ${titleOf(question)}`;
  const link = /** @type {HTMLElement} */ (row.firstChild);
  row.hidden = !isAsked(question);
  link.textContent = link.title = text;
  link.classList.toggle("done", done);
  link.setAttribute("aria-label", `${text} (${done ? t("script.answered") : t("script.unanswered_mark")})`);
}

/** @param {EventTarget | null} node */
function mark(node) {
  const row = rows.get(/** @type {Question} */ (questionAt(node)));
  if (!row) return;
  $("[aria-current]", outline)?.removeAttribute("aria-current");
  $("a", row).setAttribute("aria-current", "step");
  const { top, height } = outline.getBoundingClientRect();
  const offset = row.getBoundingClientRect().top - top;
  if (offset < 0 || offset > height - 40) outline.scrollTop += offset - height / 2;
}

for (const question of questions.values()) {
  if (!question.card.dataset.number) continue;
  rows.set(question, element("li", {}, element("a", { href: `#${question.card.id}` })));
  paint(question);
}
// In batches, of which the browser lays out only those in view.
const all = [...rows.values()];
for (let at = 0; at < all.length; at += BATCH)
  outline.append(element("ol", {}, ...all.slice(at, at + BATCH)));
mark(document.activeElement);

outline.addEventListener("click", (/** @type {MouseEvent & {target: HTMLElement}} */ event) => {
  const link = event.target.closest("a");
  if (!link) return;
  event.preventDefault();
  go(questionAt($(link.hash)));
});
form.addEventListener("focusin", (/** @type {Event} */ { target }) => mark(target));
on("progress", paint);
on("numbered", paint);
on("card", ({ question }) => paint(question));
