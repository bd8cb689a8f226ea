// "3 of 10", how many questions are unanswered or only preselected, and each card's own mark.
import { $, element, setText } from "#js/dom.js";
import { go, nextWith } from "#js/focus.js";
import { t } from "#js/words.js";

/** @import { Page } from "#js/page.js" */
/** @import { Question } from "#js/question.js" */

/** @typedef {Record<import("#js/server.js").Progress | "unasked", number>} Tally */

/** The bar's two texts, and the share that is answered. @param {Tally} tally */
export function inWords(tally) {
  const total = tally.answered + tally.default + tally.open;
  const parts = [
    tally.open && t("script.unanswered", { count: tally.open }),
    tally.default && t("script.preselected", { count: tally.default }),
  ];
  return {
    count: total ? t("script.progress", { done: tally.answered, total }) : "",
    rest: parts.filter(Boolean).join(" · ") || t("script.all_answered"),
    share: tally.answered / (total || 1),
  };
}

/** @param {Page} page */
export function mount(page) {
  /** @type {Tally} */
  const tally = { unasked: 0, open: 0, default: 0, answered: 0 };
  /** @type {Map<Question, keyof Tally>} */
  const counted = new Map();

  /** Whether its standing changed. @param {Question} question */
  function count(question) {
    const { progress, card } = question;
    const now = question.isAsked ? progress : "unasked";
    const before = counted.get(question);
    if (card.dataset.progress && card.dataset.progress !== progress) card.dataset.progress = progress;
    if (now === before) return false;
    if (before) tally[before] -= 1;
    tally[now] += 1;
    counted.set(question, now);
    return true;
  }

  function show() {
    const words = inWords(tally);
    const [progress, rest] = [$("#progress"), $("#summary button", document, HTMLButtonElement)];
    setText(progress, words.count);
    // In parts, so that a narrow bar breaks the line between them.
    const parts = words.rest.split(/(?<=·) /).flatMap((part) => [" ", element("span", {}, part)]);
    if (rest.textContent !== words.rest) rest.replaceChildren(...parts.slice(1));
    progress.hidden = !words.count;
    rest.disabled = !tally.open && !tally.default;
    $("#meter").style.setProperty("--done", `${100 * words.share}%`);
  }

  /** @param {Question} question */
  function update(question) {
    if (!count(question)) return;
    show();
    page.emit("progress", question);
  }

  for (const question of page.questions.values()) count(question);
  show();
  page.on("change", update);
  page.on("shown", update);
  page.onAction("jump", () => go(nextWith(page, "open") ?? nextWith(page, "default")));
}
