// A long form's outline, with each question's state.
import { $, afterPaint, closest, element, find } from "#js/dom.js";
import { go } from "#js/focus.js";
import { t } from "#js/words.js";

/** @import { Question } from "#js/question.js" */

const BATCH = 40;
const MARKS = { open: "script.unanswered_mark", default: "script.default_mark", answered: "script.answered" };

/** @param {Question} question @param {HTMLElement | undefined} row */
function paint({ card, title, progress, isAsked }, row) {
  if (!row) return;
  const text = `${card.dataset.number}. ${title}`;
  const link = $("a", row);
  row.hidden = !isAsked;
  link.textContent = link.title = text;
  link.dataset.progress = progress;
  link.setAttribute("aria-label", `${text} (${t(MARKS[progress])})`);
}

/** @param {import("#js/page.js").Page} page */
export function mount(page) {
  const outline = $("#outline");
  /** @type {Map<Question | undefined, HTMLElement>} */
  const rows = new Map();

  /** @param {EventTarget | null} node */
  function mark(node) {
    const row = rows.get(page.questionAt(node));
    if (!row) return;
    find("[aria-current]", outline)?.removeAttribute("aria-current");
    $("a", row).setAttribute("aria-current", "step");
    const { top, height } = outline.getBoundingClientRect();
    const offset = row.getBoundingClientRect().top - top;
    if (offset < 0 || offset > height - 40) outline.scrollTop += offset - height / 2;
  }

  function fill() {
    for (const question of page.questions.values()) {
      if (!question.card.dataset.number) continue;
      rows.set(question, element("li", {}, element("a", { href: `#${question.card.id}` })));
      paint(question, rows.get(question));
    }
    // In batches, of which the browser lays out only those in view.
    const all = [...rows.values()];
    for (let at = 0; at < all.length; at += BATCH)
      outline.append(element("ol", {}, ...all.slice(at, at + BATCH)));
    mark(document.activeElement);
  }
  if (page.questions.size > BATCH) afterPaint(fill);
  else fill();

  outline.addEventListener("click", (event) => {
    const link = closest("a", event.target);
    if (!link) return;
    event.preventDefault();
    go(page.questionAt($(link.getAttribute("href") ?? "")));
  });
  page.form.addEventListener("focusin", ({ target }) => mark(target));
  for (const name of /** @type {const} */ (["progress", "numbered"])) {
    page.on(name, (question) => paint(question, rows.get(question)));
  }
  page.on("card", ({ question }) => paint(question, rows.get(question)));
}
