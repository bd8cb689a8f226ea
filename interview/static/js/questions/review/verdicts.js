// A form that is only a review: its verdicts are the buttons that submit it, and the bar says how far it is.
import { $, closest, find, isComposing, setText } from "#js/dom.js";
import { announce, t } from "#js/words.js";

/** @import { Question } from "#js/question.js" */
/** @import { Fields } from "#js/questions/review/entry.js" */

export class Verdicts {
  /** @param {Question<Fields>} question @param {() => void} finish Goes to the list of comments. */
  constructor(question, finish) {
    const { page, signal } = question;
    this.question = question;
    this.group = $("#bar .verdicts");
    this.progress = $("#bar .review-progress");
    this.progress.addEventListener("click", finish, { signal });
    const give = (/** @type {HTMLElement} */ button) => {
      // An edit would say that the person has seen this form, and the click may have been for the last.
      if (performance.now() >= page.carefulUntil) question.edit({ picks: [button.dataset.label ?? ""] });
      page.act("submit");
    };
    page.onAction("verdict", (button) => signal.aborted || give(button));
    // The key that submits any other form only leads to the buttons: a verdict takes a deliberate act.
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || isComposing(event)) return;
      if (question.isDeferred || closest(".review-comment, dialog", event.target)) return;
      event.preventDefault();
      event.stopPropagation();
      this.group.focus();
      announce(t("script.choose_verdict"));
    };
    addEventListener("keydown", onKey, { capture: true, signal });
    this.group.dataset.hint = t("script.choose_verdict");
  }

  /** @param {{done: number, total: number} | undefined} files @param {number} count How many comments there are. */
  paint(files, count) {
    const parts = [
      files?.total && t("script.viewed_of", files),
      count && t("script.comment_count", { count }),
    ];
    setText(this.progress, parts.filter(Boolean).join(" · "));
    this.progress.hidden = !this.progress.textContent;
    find("#meter")?.style.setProperty("--viewed", `${files?.total ? (100 * files.done) / files.total : 0}%`);
    // A question that is passed back to the agent has no verdict, and is submitted like any other.
    $("#bar").classList.toggle("deferred", this.question.isDeferred);
  }
}
