// "Generate more", "Review options" and "Undo", under a question's options.

import { Status } from "#js/assistant/status.js";
import { $, button, element } from "#js/dom.js";
import { t } from "#js/words.js";

/** @typedef {{options: {label: string}[]}} Proposal */

export class Revising {
  /** What the person is deciding on. @type {Proposal | undefined} */
  proposal;
  previews = 0;

  /**
   * @param {import("#js/question.js").Question} question @param {import("#js/assistant/calls.js").Calls} calls
   * @param {import("#js/assistant/asking.js").Asking} asking
   */
  constructor(question, calls, asking) {
    this.question = question;
    this.calls = calls;
    this.asking = asking;
    this.moreButton = button(t("assistant.more"), () => this.more());
    this.reviewButton = button(t("assistant.review"), () => this.review());
    this.undoButton = button(t("assistant.undo"), () => this.undo());
    const buttons = [this.moreButton, this.reviewButton, this.undoButton];
    this.status = new Status(
      () => this.moreButton.focus(),
      () => {
        for (const each of buttons) each.setAttribute("aria-disabled", String(this.status.busy));
      },
    );
    this.preview = element("div");
    this.panel = element("div", { className: "assistant-panel review", tabIndex: -1, hidden: true });
    const row = element("div", { className: "assistant-tools" }, ...buttons);
    this.element = element("div", { className: "revising" }, row, this.status.element, this.panel);
  }

  /** Puts the buttons on the question's card. */
  attach() {
    const { card, facts } = this.question;
    this.undoButton.hidden = !facts.revision;
    this.element.classList.toggle("revised", Boolean(facts.revision));
    $(".answer", card).append(this.element);
  }

  /** The proposal, with the options that the person is asking about just now. @param {Proposal} proposal */
  sparing(proposal) {
    return { ...proposal, options: [...proposal.options, ...this.asking.inUse.map((label) => ({ label }))] };
  }

  more() {
    return this.status.run(async (signal) => {
      /** @type {{count: number}} */
      const { count } = await this.calls.call("more", { id: this.question.id }, signal);
      this.status.say(t("assistant.added", { count }));
    }, t("assistant.generating"));
  }

  review() {
    return this.status.run(async (signal) => {
      this.close();
      /** @type {{proposal: Proposal, html: string | null}} */
      const { proposal, html } = await this.calls.call("review", { id: this.question.id }, signal);
      if (html) this.open(proposal, html);
      else this.status.say(t("assistant.nothing_better"));
    }, t("assistant.reviewing"));
  }

  /** @param {Proposal} proposal @param {string} html */
  open(proposal, html) {
    this.proposal = proposal;
    this.preview.innerHTML = html;
    const title = t("assistant.proposal");
    const accept = button(t("assistant.accept"), () => this.accept(), { className: "primary" });
    const reject = button(t("assistant.reject"), () => this.close());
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
    /** @type {{html: string | null}} */
    const { html } = await this.calls.post("preview", { id: question.id, proposal: this.sparing(proposal) });
    if (mine !== this.previews || proposal !== this.proposal) return;
    if (html) this.preview.innerHTML = html;
    else this.close();
  }

  /** Rejects the proposal, and says whether there was one. */
  close() {
    const wasOpen = Boolean(this.proposal);
    if (this.panel.contains(document.activeElement)) this.reviewButton.focus();
    this.proposal = undefined;
    this.panel.hidden = true;
    return wasOpen;
  }

  accept() {
    const { proposal } = this;
    return this.status.run(async () => {
      this.reviewButton.focus();
      await this.calls.post("accept", { id: this.question.id, proposal: proposal && this.sparing(proposal) });
      this.close();
      this.status.say(t("assistant.accepted"));
    });
  }

  undo() {
    return this.status.run(async () => {
      // The server keeps an option that has a thread, which it has once the reply is whole.
      await this.asking.idle();
      await this.calls.post("undo", { id: this.question.id });
      this.status.say(t("assistant.undone"));
    });
  }
}
