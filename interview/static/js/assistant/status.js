// The line that says how a piece of work is going: waiting with Stop, or a failure with a retry.

import { Failed } from "#js/assistant/calls.js";
import { button, element } from "#js/dom.js";
import { reasonFor } from "#js/server.js";
import { announce, t } from "#js/words.js";

export class Status {
  /** @type {HTMLElement} */
  element = element("div", { className: "assistant-status" });
  busy = false;
  /** Settles with the latest piece of work, however that ends. @type {Promise<unknown>} */
  done = Promise.resolve();

  /** @param {() => void} refocus Takes the focus when a button here goes. @param {() => void} onBusy */
  constructor(refocus, onBusy) {
    this.refocus = refocus;
    this.onBusy = onBusy;
  }

  /** @param {Node[]} parts */
  show(...parts) {
    if (this.element.contains(document.activeElement)) this.refocus();
    this.element.replaceChildren(...parts);
  }

  /** @param {string} text */
  say(text) {
    this.show(element("p", { role: "status" }, text));
    announce(text);
  }

  /** Does one piece of work at a time. @param {(signal: AbortSignal) => Promise<unknown>} work @param {string} [waiting] Makes it one that can be stopped. */
  async run(work, waiting) {
    if (this.busy) return;
    const stopper = new AbortController();
    const note = element("p", { role: "status", className: "waiting" }, waiting ?? "");
    this.#setBusy(true);
    this.show(...(waiting ? [note, button(t("assistant.stop"), () => stopper.abort())] : []));
    if (waiting) announce(waiting);
    try {
      const working = work(stopper.signal);
      this.done = working.catch(() => {});
      await working;
      if (note.parentNode) this.show();
    } catch (error) {
      if (stopper.signal.aborted) this.say(t("assistant.stopped"));
      else this.#fail(error, () => this.run(work, waiting));
    } finally {
      this.#setBusy(false);
    }
  }

  /** @param {boolean} busy */
  #setBusy(busy) {
    this.busy = busy;
    this.onBusy();
  }

  /** @param {unknown} error @param {() => unknown} retry */
  #fail(error, retry) {
    const message = element("p", { role: "alert" }, reasonFor(error));
    if (error instanceof Failed && error.detail) message.append(" ", element("code", {}, error.detail));
    const dismiss = button(t("script.dismiss"), () => this.show());
    this.show(message, button(t("assistant.retry"), retry), dismiss);
  }
}
