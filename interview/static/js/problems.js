// What is wrong with an answer: on its card, and after a refused submit in a list at the top.
import { $, element, find, setText } from "#js/dom.js";
import { go } from "#js/focus.js";
import { t } from "#js/words.js";

/** @import { Page } from "#js/page.js" */
/** @import { Question } from "#js/question.js" */

/** What the last refused submit said of each question. @type {Map<Question, string>} */
const listed = new Map();

/** @param {Question} question */
function paint(question) {
  const { problem, card } = question;
  const shown = find(".problem", card);
  if (!problem) shown?.remove();
  else if (!shown) question.extras.append(element("p", { className: "problem", role: "alert" }, problem));
  else setText(shown, problem);

  // In two steps: with no such list, one selector would search the whole form at every key.
  const list = find("#problems");
  const link = list && find(`[href="#${card.id}"]`, list);
  if (!link) return;
  if (problem) setText(link, `${question.title} — ${problem}`);
  // Hidden and not removed, since an answer may be right for a moment while it is being typed.
  link.parentElement?.toggleAttribute("hidden", !problem || Boolean(card.hidden));
  if (!find("li:not([hidden])", list)) list.remove();
}

/** Lists why a submit was refused. A row goes when its problem does. @param {Page} page @param {[string, string][]} problems */
export function listProblems(page, problems) {
  find("#problems")?.remove();
  const list = element("ul");
  // The caller's objections come only with a refusal, and one may have been met in another question.
  for (const [question, problem] of listed) {
    if (question.verdict.problem !== problem) continue;
    question.verdict.problem = null;
    paint(question);
  }
  listed.clear();
  for (const [id, problem] of problems) {
    const question = page.questions.get(id);
    if (!question) {
      list.append(element("li", {}, problem));
      continue;
    }
    listed.set(question, problem);
    // Otherwise the entry itself was refused, and the card says so.
    if (question.verdict.at === question.entry.at) {
      question.verdict.problem = problem;
      question.complain();
    }
    question.revealProblem();
    const link = element("a", { href: `#${question.card.id}` }, `${question.title} — ${problem}`);
    link.addEventListener("click", (event) => {
      event.preventDefault();
      go(question);
    });
    list.append(element("li", {}, link));
  }
  const title = element("strong", {}, t("script.problems"));
  page.form.prepend(element("div", { id: "problems", role: "alert", tabIndex: -1 }, title, list));
  // A small card has only one place to lead to, and its keys should answer at once.
  const [only] = "compact" in document.documentElement.dataset ? listed.keys() : [];
  if (only) go(only);
  else $("#problems").focus();
}

/** @param {Page} page */
export function mount(page) {
  for (const name of /** @type {const} */ (["change", "problem", "shown"])) page.on(name, paint);

  /** @type {Set<Question>} */
  const edited = new Set();
  page.on("edit", (question) => question.entry.touched && edited.add(question));
  // Not on blur: a line that appeared then would move the next card from under the click.
  for (const name of ["click", "keyup"]) {
    addEventListener(name, () => {
      for (const question of edited) {
        if (question.card.contains(document.activeElement)) continue;
        edited.delete(question);
        question.revealProblem();
      }
    });
  }
}
