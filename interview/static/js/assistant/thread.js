// The panel in which the person asks about one option.
import { pick } from "../choice.js";
import { $, $$, announce, element, t } from "../page.js";
import { edit } from "../questions.js";
import { call, chosen, post, setup } from "./calls.js";
import { action, Status } from "./status.js";

/** @typedef {{text: string, html: string}} Reply */

/** A select for one of the shared choices. @param {"depth" | "model"} name @param {string} title @param {string[][]} choices */
function chooser(name, title, choices) {
  const options = choices.map(([value, text = value]) => element("option", { value }, text));
  const select = element("select", { "aria-label": title, title, "data-choice": name }, ...options);
  select.addEventListener("change", () => {
    chosen[name] = select.value;
    for (const other of $$(`[data-choice="${name}"]`)) other.value = select.value;
  });
  return select;
}

export class Thread {
  used = false;
  /** @type {Promise<void> | undefined} */
  loading;
  /** The exchange that got no reply, which the next one replaces. @type {HTMLElement | undefined} */
  unanswered;

  /** @param {import("../answers.js").Question} question @param {string} label @param {() => void} close */
  constructor(question, label, close) {
    this.question = question;
    this.label = label;
    const title = t("assistant.ask_about", { label });
    this.box = element("textarea", { rows: 1, dir: "auto", maxLength: 20_000 });
    this.box.placeholder = t("assistant.box_hint");
    this.box.setAttribute("aria-label", t("assistant.box"));
    this.log = element("div", { className: "log" });
    const send = action(t("assistant.send"), () => this.sendTyped(), { className: "primary" });
    const chips = [
      [t("assistant.chip_explain"), t("assistant.prompt_explain")],
      [t("assistant.chip_why"), t("assistant.prompt_why")],
      [t("assistant.chip_tradeoffs"), t("assistant.prompt_tradeoffs")],
      [t("assistant.chip_fail"), t("assistant.prompt_fail")],
    ].map(([name, prompt]) => action(name, () => this.send(prompt)));
    this.status = new Status(
      () => this.box.focus(),
      () => {
        for (const button of [send, ...chips]) button.setAttribute("aria-disabled", String(this.status.busy));
      },
    );
    const depth = chooser("depth", t("assistant.depth"), [
      ["quick", t("assistant.depth_quick")],
      ["standard", t("assistant.depth_standard")],
      ["deep", t("assistant.depth_deep")],
    ]);
    const model = chooser(
      "model",
      t("assistant.model"),
      setup.models.map((name) => [name]),
    );
    /** @type {HTMLElement} */
    this.element = element(
      "div",
      { className: "assistant-panel thread", role: "group", "aria-label": title },
      this.log,
      this.status.element,
      element("div", { className: "prompts" }, ...chips),
      element("div", { className: "compose" }, this.box, send),
      element("div", { className: "choices" }, depth, model, action(t("assistant.close"), close)),
    );
    this.element.addEventListener("keydown", (event) => this.onKey(event));
  }

  /** The panel has just been shown. */
  enter() {
    for (const [name, value] of Object.entries(chosen))
      $(`[data-choice="${name}"]`, this.element).value = value;
    this.box.focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
    this.load().catch(() => {}); // Sending tries again, and reports.
  }

  /** Shows what was said on earlier visits, once. */
  load() {
    this.loading ??= post("thread", { id: this.question.id, label: this.label }).then(
      ({ turns }) => {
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
    if (event.key !== "Enter" || event.isComposing || event.keyCode === 229) return;
    if (!(event.ctrlKey || event.metaKey || (event.target === this.box && !event.shiftKey))) return;
    event.preventDefault();
    this.sendTyped();
  }

  sendTyped() {
    const text = this.box.value.replace(/\p{Surrogate}/gu, "\ufffd").trim();
    if (!text || this.status.busy) return;
    this.box.value = "";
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
      const fields = { id: this.question.id, label: this.label, text, depth: chosen.depth };
      try {
        const reply = await call("ask", fields, signal, (latest) => {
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
      exchange.append(action("", () => this.useAsNote(text), { className: "use" }));
      this.paint();
    });
  }

  /** Keeps the box in view through a change, unless the person has gone elsewhere. @param {() => unknown} change */
  follow(change) {
    const { top, bottom } = this.box.getBoundingClientRect();
    const following = document.activeElement === this.box && bottom > 0 && top < innerHeight;
    change();
    if (following) this.element.lastElementChild?.scrollIntoView({ block: "nearest" });
  }

  /** Only a picked option's note reaches the agent, so the button says when it will pick. */
  paint() {
    const picked = this.question.entry.picks.includes(this.label);
    const name = picked ? t("assistant.use") : t("assistant.pick_and_use");
    for (const button of $$(".use", this.log)) button.textContent = name;
  }

  /** What the person wrote there stays. @param {string} text */
  useAsNote(text) {
    const { question, label } = this;
    const { notes, picks } = question.entry;
    const note = Object.hasOwn(notes, label) ? notes[label] : "";
    if (!picks.includes(label)) pick(question, label, true);
    if (!note.includes(text))
      edit(question, { notes: { ...notes, [label]: note ? `${note}\n\n${text}` : text } });
    this.element.previousElementSibling?.scrollIntoView({ block: "nearest" });
    announce(t("assistant.noted"));
  }
}
