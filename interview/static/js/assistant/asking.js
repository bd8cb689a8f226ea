// The "Ask" button of each option of a question, and the panels that they open.

import { Thread, unsentName } from "#js/assistant/thread.js";
import { $, $$, button, closest, find } from "#js/dom.js";
import { labelAt, toolsOf } from "#js/questions/choice/rows.js";
import { t } from "#js/words.js";

/** @import { Question } from "#js/question.js" */
/** @import { Fields } from "#js/questions/choice/entry.js" */

export class Asking {
  /** By label. @type {Map<string, Thread>} */
  threads = new Map();

  /** @param {Question<Fields>} question @param {import("#js/assistant/calls.js").Calls} calls */
  constructor(question, calls) {
    this.question = question;
    this.calls = calls;
    this.talkedOf = new Map(calls.setup.threads).get(question.id) ?? [];
  }

  /** The options about which a question is being written or answered. The server doesn't know of those yet. */
  get inUse() {
    return [...this.threads.values()]
      .filter(({ status, box }) => status.busy || box.value.trim())
      .map(({ label }) => label);
  }

  /** Resolves once no reply is arriving. */
  idle() {
    return Promise.all([...this.threads.values()].map(({ status }) => status.done));
  }

  /** Puts the buttons and the panels on the question's card. */
  attach() {
    const { card, labels, page } = this.question;
    for (const row of $$(".option:not(.write-in)", card)) {
      const label = labelAt(labels, row) ?? "";
      const properties = {
        className: "ask",
        "aria-label": t("assistant.ask_about", { label }),
        tabIndex: -1,
      };
      toolsOf(row).append(button(t("assistant.ask"), () => this.toggle(label), properties));
      // A question that was being written before a reload is there again.
      if (page.autosave.texts.get(unsentName(this.question.id, label))) this.threadFor(label).show();
      this.paint(label, row);
    }
    // Tab visits only the focused option's button, or every option would cost a press more.
    card.addEventListener("focusin", ({ target }) => {
      const row = closest(".option", target);
      if (!row) return;
      for (const other of $$('.ask[tabindex="0"]', card)) other.tabIndex = -1;
      find(".ask", row)?.setAttribute("tabindex", "0");
    });
  }

  /** @param {string} label */
  rowOf(label) {
    const { card, labels } = this.question;
    return closest(".option", find(`.option input[value="${labels.indexOf(label)}"]`, card));
  }

  /** @param {string} label */
  threadFor(label) {
    const thread =
      this.threads.get(label) ?? new Thread(this.question, label, this.calls, () => this.close(label));
    this.threads.set(label, thread);
    return thread;
  }

  /** @param {string} label @param {HTMLElement | undefined} row */
  paint(label, row = this.rowOf(label)) {
    if (!row) return;
    const thread = this.threads.get(label);
    $(".ask", row).setAttribute("aria-expanded", String(thread?.element.hidden === false));
    $(".ask", row).classList.toggle("used", thread?.used || this.talkedOf.includes(label));
    if (thread && row.nextElementSibling !== thread.element) row.after(thread.element);
  }

  /** @param {string} label */
  toggle(label) {
    if (this.threads.get(label)?.element.hidden === false) this.close(label);
    else this.open(label);
  }

  /** @param {string} label */
  open(label) {
    const thread = this.threadFor(label);
    thread.show();
    this.paint(label);
    thread.box.focus({ preventScroll: true });
    thread.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} label */
  close(label) {
    const [row, { element }] = [this.rowOf(label), this.threadFor(label)];
    if (row && element.contains(document.activeElement)) $("input", row).focus();
    element.hidden = true;
    this.paint(label);
  }

  /** Closes the panel around this node, or else the card's last, and says whether there was one. @param {Node} node */
  closeAround(node) {
    const open = [...this.threads.values()].filter(({ element }) => element.offsetParent);
    const thread = open.find(({ element }) => element.contains(node)) ?? open.at(-1);
    if (thread) this.close(thread.label);
    return Boolean(thread);
  }
}
