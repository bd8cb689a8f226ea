// "Generate more", "Review options" and "Undo", under a question's options.
import { $, element, on, t } from "../page.js";
import { call, post, setup } from "./calls.js";
import { action, Status } from "./status.js";

/** @typedef {import("../answers.js").Question} Question */

const fixed = new Set(setup.fixed);
/** They outlive a card, which is replaced at each revision. @type {Map<Question, Revising>} */
const bars = new Map();

class Revising {
  /** What the person is deciding on. @type {object | undefined} */
  proposal;
  previews = 0;

  /** @param {Question} question */
  constructor(question) {
    this.question = question;
    this.moreButton = action(t("assistant.more"), () => this.more());
    this.reviewButton = action(t("assistant.review"), () => this.review());
    this.undoButton = action(t("assistant.undo"), () => this.undo());
    const buttons = [this.moreButton, this.reviewButton, this.undoButton];
    this.status = new Status(
      () => this.moreButton.focus(),
      () => {
        for (const button of buttons) button.setAttribute("aria-disabled", String(this.status.busy));
      },
    );
    this.preview = element("div");
    this.panel = element("div", { className: "assistant-panel review", tabIndex: -1, hidden: true });
    const row = element("div", { className: "assistant-tools" }, ...buttons);
    this.element = element("div", { className: "revising" }, row, this.status.element, this.panel);
  }

  more() {
    return this.status.run(async (signal) => {
      const { count } = await call("more", { id: this.question.id }, signal);
      this.status.say(t("assistant.added", { count }));
    }, t("assistant.generating"));
  }

  review() {
    return this.status.run(async (signal) => {
      this.close();
      const { proposal, html } = await call("review", { id: this.question.id }, signal);
      if (html) this.open(proposal, html);
      else this.status.say(t("assistant.nothing_better"));
    }, t("assistant.reviewing"));
  }

  /** @param {object} proposal @param {string} html */
  open(proposal, html) {
    this.proposal = proposal;
    this.preview.innerHTML = html;
    const title = t("assistant.proposal");
    const accept = action(t("assistant.accept"), () => this.accept(), { className: "primary" });
    const reject = action(t("assistant.reject"), () => this.close());
    this.panel.replaceChildren(
      element("p", { className: "title" }, title),
      this.preview,
      element("div", { className: "row end" }, reject, accept),
    );
    this.panel.setAttribute("role", "group");
    this.panel.setAttribute("aria-label", title);
    this.panel.hidden = false;
    this.status.say(t("assistant.proposal_ready"));
    this.status.show();
    // The person may have gone on to something else in the meantime.
    if (!this.element.contains(document.activeElement)) return;
    this.panel.focus({ preventScroll: true });
    this.panel.scrollIntoView({ block: "nearest" });
  }

  /** What goes and what stays depends on the picks and the notes. */
  async refresh() {
    const { proposal, question } = this;
    if (!proposal) return;
    const mine = ++this.previews;
    const { html } = await post("preview", { id: question.id, proposal });
    if (mine !== this.previews || proposal !== this.proposal) return;
    if (html) this.preview.innerHTML = html;
    else this.close();
  }

  close() {
    if (this.panel.contains(document.activeElement)) this.reviewButton.focus();
    this.proposal = undefined;
    this.panel.hidden = true;
  }

  accept() {
    const { proposal } = this;
    return this.status.run(async () => {
      this.reviewButton.focus();
      await post("accept", { id: this.question.id, proposal });
      this.close();
      this.status.say(t("assistant.accepted"));
    });
  }

  undo() {
    return this.status.run(async () => {
      await post("undo", { id: this.question.id });
      this.status.say(t("assistant.undone"));
    });
  }
}

/** @param {Question} question */
export function offerRevising(question) {
  if (fixed.has(question.id)) return;
  const bar = bars.get(question) ?? new Revising(question);
  bars.set(question, bar);
  bar.undoButton.hidden = !question.revision;
  bar.element.classList.toggle("revised", Boolean(question.revision));
  $(".answer", question.card).append(bar.element);
}

/** Rejects the proposal, and says whether there was one. @param {Question} question */
export function closeReview(question) {
  const bar = bars.get(question);
  if (!bar?.proposal) return false;
  bar.close();
  return true;
}

// A preview that can't be fetched stays as it is: accepting it would fail too, and say why.
on("change", (question) =>
  bars
    .get(question)
    ?.refresh()
    .catch(() => {}),
);
