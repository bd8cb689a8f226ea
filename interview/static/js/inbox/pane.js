// What the selected row shows, and its controls.
import { button, closest, element, find, isComposing, setText } from "#js/dom.js";
import { draftOf, keepDraft } from "#js/inbox/drafts.js";
import { dateOf, formAddress, hasKeys, isForm, post, routeOf } from "#js/inbox/rows.js";
import { send } from "#js/line.js";
import { announce, t } from "#js/words.js";

/** @import { Row } from "#js/inbox/rows.js" */
/** @typedef {{grants: string, subject: string, scope: string}} Rule */
/** @typedef {{action: string, text?: string, rule?: number}} Decision */

/** How long a permission has to stand still before it can be allowed. A click sooner was meant for another. */
const SETTLE_MS = 400;

export class Pane {
  #body = element("div", { className: "blocks" });
  #foot = element("div", { className: "foot" });
  #problem = element("p", { className: "problem", role: "alert" });
  /** @type {HTMLButtonElement[]} */
  #approvals = [];
  /** @type {HTMLInputElement | HTMLTextAreaElement | undefined} */
  #field;
  #timer = 0;
  #top = 0;
  #isSending = false;
  /** They come with what it asks about, without which nothing can be answered. @type {Rule[] | undefined} */
  #rules;
  #hasFailed = false;

  /** @param {Row} row @param {() => unknown} onDecided */
  constructor(row, onDecided) {
    this.row = row;
    this.onDecided = onDecided;
    const who = [row.asker, row.machine].filter(Boolean).join(" · ");
    const facts = [row.project, row.branch, dateOf(row.created)].filter(Boolean).join(" · ");
    const heading = element("h3", {}, t(`inbox.kind_${row.kind}`), " ", element("bdi", {}, who));
    const intro = element("div", { className: "intro" }, heading, element("p", { className: "hint" }, facts));
    this.element = element("div", { className: "pane", tabIndex: -1 }, intro, this.#body);
    this.element.append(this.#foot, this.#problem);
    this.#body.addEventListener("click", ({ target }) => {
      const path = closest(".chip", target)?.dataset.path;
      if (path) navigator.clipboard?.writeText(path).catch(() => undefined);
    });
    this.#load();
  }

  /** Its row is listed anew. @param {Row} row */
  update(row) {
    const hasChanged = row.is_awaited !== this.row.is_awaited;
    this.row = row;
    if (this.#hasFailed) this.#load();
    else if (hasChanged && !this.#isSending) {
      setText(this.#problem, "");
      this.#showControls();
    }
    this.#noticeMove();
  }

  /** What has moved may now be under a finger that was on its way to something else. */
  #noticeMove() {
    if (!this.#approvals.length) return;
    const row = this.element.offsetParent; // None beside the list, where the pane is fixed.
    const top = row ? Math.round(row.getBoundingClientRect().top + scrollY) : 0;
    if (top === this.#top) return;
    this.#top = top;
    this.#hold();
  }

  #hold() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.#paint();
    }, SETTLE_MS);
    this.#paint();
  }

  /** If that scrolls, it shows an end that the person has yet to see. @param {HTMLElement} control */
  focusOn(control) {
    const { top } = control.getBoundingClientRect();
    control.focus();
    if (control.getBoundingClientRect().top !== top) this.#hold();
  }

  /** The control that a letter leads to. @param {string} key @returns {HTMLElement | undefined} */
  controlFor(key) {
    if (this.row.kind === "permission") return { a: this.#approvals[0], d: this.#field }[key];
    return key === "r" || key === "Enter" ? this.#field : undefined;
  }

  async #load() {
    this.#hasFailed = false;
    /** @type {{detail: {rules: Rule[]} | null, html?: string} | undefined} */
    const found = await send(routeOf(this.row))
      .then((response) => response.json())
      .catch(() => undefined);
    // This machine's server has made it of plain text, wherever the row is from.
    this.#body.innerHTML = found?.html ?? "";
    [this.#rules, this.#hasFailed] = [found?.detail?.rules, !found];
    setText(this.#problem, found ? "" : t("inbox.not_loaded"));
    this.#showControls();
  }

  /** Somebody who is typing goes on, whatever has become of the agent. */
  #showControls() {
    const isTyping = this.#field === document.activeElement;
    [this.#approvals, this.#field, this.#top] = [[], undefined, -1];
    this.#foot.replaceChildren(...this.#controls());
    if (isTyping) find("input, textarea", this.#foot)?.focus();
    this.#noticeMove();
  }

  #controls() {
    const [row, rules] = [this.row, this.#rules];
    const hint = (/** @type {string} */ text) => element("p", { className: "hint" }, text);
    if (isForm(row)) {
      const href = formAddress(row);
      return [element("p", {}, element("a", { className: "open", href }, t("inbox.open")))];
    }
    if (row.is_awaited && rules) return row.kind === "permission" ? this.#permission(rules) : this.#reply();
    if (draftOf(row)) return [hint(t("inbox.unsent")), this.#textField("textarea", t("inbox.draft"))];
    if (row.is_awaited || row.kind === "message") return [];
    return [hint(t(row.kind === "permission" ? "inbox.answer_there" : "inbox.reply_there"))];
  }

  /** @param {Rule[]} rules */
  #permission(rules) {
    const field = this.#textField("input", t("inbox.reason"));
    const deny = () => this.#decide({ action: "deny", text: field.value });
    /** @param {string} text @param {string} className @param {number} [rule] */
    const approval = (text, className, rule) => {
      const allow = () => made.ariaDisabled === "true" || this.#decide({ action: "allow", rule });
      const made = button(text, allow, { className: `approval ${className}` });
      return made;
    };
    const allow = approval(t("inbox.allow"), "primary");
    const lasting = rules.map(({ grants, subject, scope }, at) =>
      approval(t(`inbox.rule_${grants}`, { subject, scope: t(`inbox.scope_${scope}`) }), "rule", at),
    );
    this.#approvals = [allow, ...lasting];
    this.#onEnter(field, deny);
    return [
      element("div", { className: "controls" }, allow, button(t("inbox.deny"), deny), field),
      element("div", { className: "rules" }, ...lasting),
    ];
  }

  #reply() {
    const field = this.#textField("textarea", t("inbox.reply"));
    const reply = () =>
      field.value.trim() ? this.#decide({ action: "reply", text: field.value }) : field.focus();
    if (hasKeys()) this.#onEnter(field, reply);
    const submit = button(t("inbox.send"), reply, { className: "primary" });
    return [element("div", { className: "controls reply" }, field, submit)];
  }

  /** @param {"input" | "textarea"} kind @param {string} name */
  #textField(kind, name) {
    const field = element(kind, { className: "typed", dir: "auto", placeholder: name, "aria-label": name });
    field.value = draftOf(this.row);
    field.addEventListener("input", () => {
      keepDraft(this.row, field.value);
      this.#paint();
    });
    this.#field = field;
    return field;
  }

  /** @param {HTMLElement} field @param {() => unknown} action */
  #onEnter(field, action) {
    field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
      event.preventDefault();
      if (!event.repeat) action();
    });
  }

  /** No host passes words on with an approval, so none can be given while a reason stands. */
  #paint() {
    const isHeld = this.#timer !== 0 || Boolean(this.#field?.value.trim());
    for (const each of this.#approvals) each.ariaDisabled = String(isHeld);
  }

  /** What was typed meanwhile would be neither sent nor kept. @param {boolean} isSending */
  #setSending(isSending) {
    this.#isSending = isSending;
    this.#foot.ariaBusy = String(isSending);
    if (this.#field) this.#field.readOnly = isSending;
  }

  /** @param {Decision} decision */
  async #decide(decision) {
    if (this.#isSending) return;
    this.#setSending(true);
    const refusal = await post(routeOf(this.row), decision);
    this.#setSending(!refusal);
    setText(this.#problem, refusal);
    if (refusal) return this.row.is_awaited || this.#showControls();
    keepDraft(this.row, "");
    announce(t("inbox.sent"));
    return this.onDecided();
  }
}
