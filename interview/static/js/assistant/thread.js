// The panel in which the person asks about one option.

import { Status } from "#js/assistant/status.js";
import { $, $$, button, element, isComposing } from "#js/dom.js";
import { noteOn } from "#js/questions/choice/entry.js";
import { announce, t } from "#js/words.js";

/** @import { Calls, Reply } from "#js/assistant/calls.js" */

/** Under which the browser keeps a question that is written and not yet sent. @param {string} id @param {string} label */
export const unsentName = (id, label) => `ask:${JSON.stringify([id, label])}`;

/** A select for one of the shared choices. @param {Calls} calls @param {"depth" | "model"} name @param {string} title @param {string[][]} choices */
function chooser({ chosen }, name, title, choices) {
  const options = choices.map(([value, text = value]) => element("option", { value }, text));
  const select = element("select", { "aria-label": title, title, "data-choice": name }, ...options);
  select.addEventListener("change", () => {
    chosen[name] = select.value;
    for (const other of $$(`[data-choice="${name}"]`, document, HTMLSelectElement))
      other.value = select.value;
  });
  return select;
}

export class Thread {
  used = false;
  /** @type {Promise<void> | undefined} */
  loading;
  /** The exchange that got no reply, which the next one replaces. @type {HTMLElement | undefined} */
  unanswered;

  /**
   * @param {import("#js/question.js").Question<import("#js/questions/choice/entry.js").Fields>} question
   * @param {string} label @param {Calls} calls @param {() => void} close
   */
  constructor(question, label, calls, close) {
    this.calls = calls;
    this.question = question;
    this.label = label;
    const title = t("assistant.ask_about", { label });
    this.box = element("textarea", { rows: 1, dir: "auto", maxLength: 20_000 });
    this.box.placeholder = t("assistant.box_hint");
    this.box.setAttribute("aria-label", t("assistant.box"));
    question.page.autosave.keepText(unsentName(question.id, label), this.box);
    this.log = element("div", { className: "log" });
    const send = button(t("assistant.send"), () => this.sendTyped(), { className: "primary" });
    const chips = [
      [t("assistant.chip_explain"), t("assistant.prompt_explain")],
      [t("assistant.chip_why"), t("assistant.prompt_why")],
      [t("assistant.chip_tradeoffs"), t("assistant.prompt_tradeoffs")],
      [t("assistant.chip_fail"), t("assistant.prompt_fail")],
    ].map(([name, prompt]) => button(name, () => this.send(prompt)));
    this.status = new Status(
      () => this.box.focus(),
      () => {
        for (const each of [send, ...chips]) each.setAttribute("aria-disabled", String(this.status.busy));
      },
    );
    const depth = chooser(calls, "depth", t("assistant.depth"), [
      ["quick", t("assistant.depth_quick")],
      ["standard", t("assistant.depth_standard")],
      ["deep", t("assistant.depth_deep")],
    ]);
    const model = chooser(
      calls,
      "model",
      t("assistant.model"),
      calls.setup.models.map((name) => [name]),
    );
    /** @type {HTMLElement} */
    this.element = element(
      "div",
      { className: "assistant-panel thread", role: "group", "aria-label": title },
      this.log,
      this.status.element,
      element("div", { className: "prompts" }, ...chips),
      element("div", { className: "compose" }, this.box, send),
      element("div", { className: "choices" }, depth, model, button(t("assistant.close"), close)),
    );
    this.element.addEventListener("keydown", (event) => this.onKey(event));
  }

  show() {
    this.element.hidden = false;
    for (const [name, value] of Object.entries(this.calls.chosen))
      $(`[data-choice="${name}"]`, this.element, HTMLSelectElement).value = value;
    this.load().catch(() => {}); // Sending tries again, and reports.
  }

  /** Shows what was said on earlier visits, once. */
  load() {
    this.loading ??= this.calls.post("thread", { id: this.question.id, label: this.label }).then(
      (/** @type {{turns: Reply[]}} */ { turns }) => {
        for (let at = 0; at + 1 < turns.length; at += 2)
          this.finish(this.begin(turns[at].text), turns[at + 1]);
      },
      (error) => {
        this.loading = undefined;
        throw error;
      },
    );
    return this.loading;
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (event.key !== "Enter" || isComposing(event)) return;
    if (!(event.ctrlKey || event.metaKey || (event.target === this.box && !event.shiftKey))) return;
    event.preventDefault();
    this.sendTyped();
  }

  sendTyped() {
    const text = this.box.value.replace(/\p{Surrogate}/gu, "\ufffd").trim();
    if (!text || this.status.busy) return;
    this.box.value = "";
    this.box.dispatchEvent(new Event("input"));
    this.send(text);
  }

  /** @param {string} text */
  send(text) {
    this.box.focus({ preventScroll: true });
    return this.status.run(async (signal) => {
      // Even if that fails, the question is shown, so that nothing typed is lost.
      const loaded = await Promise.allSettled([this.load()]);
      this.unanswered?.remove();
      const exchange = this.begin(text);
      this.unanswered = exchange;
      if (loaded[0].status === "rejected") throw loaded[0].reason;
      /** @type {Reply | undefined} */
      let partial;
      const fields = { id: this.question.id, label: this.label, text, depth: this.calls.chosen.depth };
      try {
        /** @type {Reply} */
        const reply = await this.calls.call("ask", fields, signal, (latest) => {
          partial = latest;
          this.follow(() => Object.assign($(".prose", exchange), { innerHTML: latest.html }));
        });
        this.finish(exchange, reply);
        announce($(".prose", exchange).textContent);
      } catch (error) {
        if (signal.aborted && partial) this.finish(exchange, partial);
        throw error;
      }
    }, t("assistant.answering"));
  }

  /** @param {string} text @returns {HTMLElement} */
  begin(text) {
    const asked = element("p", { className: "asked", dir: "auto" }, text);
    const exchange = element("div", { className: "exchange" }, asked, element("div", { className: "prose" }));
    this.follow(() => this.log.append(exchange));
    return exchange;
  }

  /** @param {HTMLElement} exchange @param {Reply} reply */
  finish(exchange, { text, html }) {
    if (this.unanswered === exchange) this.unanswered = undefined;
    this.used = true;
    this.follow(() => {
      $(".prose", exchange).innerHTML = html;
      exchange.append(button(t("assistant.use"), () => this.useAsNote(text), { className: "use" }));
    });
  }

  /** Keeps the box in view through a change, unless the person has gone elsewhere. @param {() => unknown} change */
  follow(change) {
    const { top, bottom } = this.box.getBoundingClientRect();
    const following = document.activeElement === this.box && bottom > 0 && top < innerHeight;
    change();
    if (following) this.element.lastElementChild?.scrollIntoView({ block: "nearest" });
  }

  /** What the person wrote there stays, and nothing is picked. @param {string} text */
  useAsNote(text) {
    const { question, label } = this;
    const note = noteOn(question.entry, label);
    if (!note.includes(text))
      question.annotate({ notes: { ...question.entry.notes, [label]: note ? `${note}\n\n${text}` : text } });
    this.element.previousElementSibling?.scrollIntoView({ block: "nearest" });
    announce(t("assistant.noted"));
  }
}
