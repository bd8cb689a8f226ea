// One question: its card, its part of the draft, and the controls that its type mounts on the card.
import { $, $$, afterPaint, element, find } from "#js/dom.js";
import { get } from "#js/server.js";
import { t } from "#js/words.js";

/** @import { Page } from "#js/page.js" */
/** @import { Item, Progress, Upload, Value } from "#js/server.js" */

/**
 * What every entry has. A type adds fields of its own.
 * @typedef {{at: number, touched: boolean, note: string, asked_back: string, delegated: boolean}} Entry
 */

/**
 * What a key does. With `repeats`, it goes on while the key is held. With `reads`, it answers nothing, and so it
 * works while the controls are out of view.
 * @typedef {(() => unknown) & {repeats?: boolean, reads?: boolean}} KeyAction
 */

/**
 * What a type's `mount` returns.
 * @template [Fields=object]
 * @typedef {object} Controls
 * @property {() => void} paint Makes the controls show `question.entry`.
 * @property {() => Value[]} [given] The values in the entry: a guess, which stands until the server has spoken.
 *   For a type that a `when` can name, or on whose answer the next key depends.
 * @property {() => boolean} [isAnswered] The guess at whether it isn't open, where `given` doesn't tell.
 * @property {() => HTMLElement | undefined} focusTarget Where the focus goes on arriving at the question.
 * @property {() => object} [forCopy] What "Copy answers" lists while the server is away, if not the entry's fields.
 * @property {(key: string, target: HTMLElement, event: KeyboardEvent) => KeyAction | undefined} [key]
 *   What a key without Ctrl, Alt or ⌘ does in this card, if anything. Letters come in lower case.
 */

/**
 * What `questions/NAME.js` exports.
 * @typedef {object} QuestionType
 * @property {object} blank The type's own fields of an entry, at the values that the server leaves out.
 * @property {string[]} [privateFields] Those that must reach neither the browser's storage nor the copy.
 * @property {(question: Question<any>) => Controls} mount
 */

/**
 * What the server wrote on the card.
 * @typedef {object} Facts
 * @property {string} id
 * @property {string} type
 * @property {boolean} [required]
 * @property {string[]} [labels] Those of the options.
 * @property {Value[]} [values] Theirs, if any differs from its label.
 * @property {[string, Value[]][]} [when]
 * @property {number} [revision]
 * @property {object} [entry] The initial one, while the draft has none.
 * @property {Value[]} [given] What the server made of the entry that it rendered.
 * @property {unknown} [data] What the type's partial has for its script.
 */

/** @type {Entry} */
const COMMON = { at: 0, touched: true, note: "", asked_back: "", delegated: false };

/** For a panel, and for a type whose script failed. @type {Controls} */
const NO_CONTROLS = { paint() {}, focusTarget: () => undefined };

/** @template [Fields=object] */
export class Question {
  /** @type {WeakMap<Element, Question>} */
  static byCard = new WeakMap();

  /** @type {Controls<Fields>} */
  controls = NO_CONTROLS;
  /** @type {Upload[]} */
  files = [];
  /** The server's word on the entry of time `at`. @type {Pick<Item, "progress" | "given" | "problem"> & {at: number}} */
  verdict;
  /** Why something that the person tried didn't work. The next edit clears it. */
  complaint = "";
  /** The time of an entry that the server wouldn't even keep, such as one past the size limit. */
  refusedAt = -1;
  /** Whether the verdict's problem is shown, which it isn't while the person is still at work on the answer. */
  showsProblem = false;
  /** @type {HTMLElement | undefined} */
  #extras;
  #teardown = new AbortController();

  /** @param {Page} page @param {HTMLElement} card */
  constructor(page, card) {
    this.page = page;
    this.card = card;
    /** @type {Facts} */
    this.facts = JSON.parse(card.dataset.question ?? "");
    this.id = this.facts.id;
    this.type = page.types.get(this.facts.type);
    this.entry = this.complete(this.facts.entry);
    this.verdict = this.#renderedVerdict();
    Question.byCard.set(card, /** @type {Question<any>} */ (this));
  }

  /** Ends with the card. Give it to every listener outside the card, and clean up on its "abort". */
  get signal() {
    return this.#teardown.signal;
  }

  get labels() {
    return this.facts.labels ?? [];
  }

  get values() {
    return this.facts.values ?? this.labels;
  }

  /** Whether it is on show and takes an answer. */
  get isAsked() {
    return !this.card.hidden && "number" in this.card.dataset;
  }

  /** Whether the person has passed it back to the agent, in which case it has no answer. */
  get isDeferred() {
    return this.entry.delegated || this.entry.asked_back.trim() !== "";
  }

  /** Its first line. */
  get title() {
    const legend = $("legend, label", this.card);
    return (legend.firstElementChild ?? legend).textContent.trim();
  }

  /** The values of its answer. */
  get given() {
    if (this.verdict.at === this.entry.at) return this.verdict.given;
    return this.isDeferred ? [] : (this.controls.given?.() ?? this.verdict.given);
  }

  /** By the server's one rule, and until it has spoken by a guess at that. @returns {Progress} */
  get progress() {
    if (this.verdict.at === this.entry.at) return this.verdict.progress;
    if (this.refusedAt === this.entry.at) return "open";
    if (this.isDeferred) return "answered";
    const { given, entry, files, controls, facts } = this;
    const { progress: last } = this.verdict;
    if (!controls.given) return last === "default" && entry.touched ? "answered" : last;
    const hasAnything = (controls.isAnswered?.() ?? given.length > 0) || entry.note.trim() || files.length;
    if (!hasAnything || (facts.required && !given.length)) return "open";
    return entry.touched || !given.length ? "answered" : "default";
  }

  /** The problem to show, or nothing. With the server away, one about an older entry can't be trusted. */
  get problem() {
    const stands = this.showsProblem && (this.verdict.at === this.entry.at || this.page.isOnline);
    return this.complaint || (stands && this.verdict.problem) || "";
  }

  /** Where notes, files and problems go, under the answer. It outlives the card. */
  get extras() {
    this.#extras ??= element("div", { className: "extras" });
    if (!this.card.contains(this.#extras)) (find("fieldset", this.card) ?? this.card).append(this.#extras);
    return this.#extras;
  }

  /** An entry with its missing fields filled in, and no others. @param {object | null | undefined} fields @returns {Entry & Fields} */
  complete(fields) {
    // Entries are replaced and never changed, so they can share the blank one's lists.
    const entry = /** @type {Record<string, unknown>} */ ({ ...COMMON, ...this.type?.blank });
    for (const [name, value] of Object.entries(fields ?? {}))
      if (Object.hasOwn(entry, name)) entry[name] = value;
    return /** @type {Entry & Fields} */ (entry);
  }

  /**
   * Has the type take over the card, and takes in what the browser kept.
   * @param {Item | undefined} item The server's, as it was rendered. @param {Entry | undefined} stored The browser's.
   */
  start(item, stored) {
    if (item) this.#take(item);
    this.#mount();
    const rendered = this.entry;
    if (stored && stored.at > rendered.at) this.entry = this.complete(stored);
    if (this.entry !== rendered) this.annotate({});
    else if (item) this.refresh();
    else if (this.given.length) {
      // A preselection lacks only its buttons. Far down a long form, those can wait for the first key.
      if (this.card.closest(".batch + .batch")) afterPaint(() => this.refresh());
      else this.refresh();
    }
  }

  /** The person changed the answer. What they had asked the agent instead stays, as a note. @param {Partial<Fields>} changes */
  edit(changes) {
    const { note, asked_back } = this.entry;
    const kept = asked_back.trim() ? [note, asked_back].filter(Boolean).join("\n") : note;
    this.annotate({ ...changes, touched: true, delegated: false, asked_back: "", note: kept });
  }

  /** The person changed something beside the answer, so a default stays one. @param {Partial<Entry> | Partial<Fields>} changes */
  annotate(changes) {
    this.entry = { ...this.entry, ...changes, at: Math.max(Date.now(), this.entry.at + 1) };
    this.complaint = "";
    this.page.emit("edit", this.#shared);
    this.refresh();
  }

  /** Takes in the server's side. A later entry of ours stays. @param {Item} item */
  apply(item) {
    this.#take(item);
    // A card that can't be fetched is tried again on reconnecting.
    if (item.revision !== (this.facts.revision ?? 0)) this.#replaceCard().catch(() => {});
    this.refresh();
  }

  /** Says on the card why something didn't work, or with no text takes that back. @param {string} text */
  complain(text = "") {
    this.complaint = text;
    this.page.emit("problem", this.#shared);
  }

  /** The server didn't keep the entry. @param {string} reason */
  refuse(reason) {
    this.refusedAt = this.entry.at;
    this.complaint = reason;
    this.refresh();
  }

  /** From now on, the card says what keeps its answer from being submitted. */
  revealProblem() {
    this.showsProblem = true;
    this.page.emit("problem", this.#shared);
  }

  /** Brings the card, and all that depends on it, up to date. */
  refresh() {
    try {
      this.controls.paint();
    } catch (error) {
      reportError(error);
    }
    this.page.emit("change", this.#shared);
  }

  get #shared() {
    return /** @type {Question<any>} */ (this);
  }

  /** @param {Item} item */
  #take({ entry, files, progress, given, problem }) {
    const at = entry?.at ?? 0;
    if (entry && at >= this.entry.at) {
      // The server never sends a private field back, so ours stays unless the entry is another's.
      const own = at === this.entry.at ? (this.type?.privateFields ?? []) : [];
      const kept = Object.entries(this.entry).filter(([name]) => own.includes(name));
      this.entry = this.complete({ ...entry, ...Object.fromEntries(kept) });
    }
    this.files = this.page.uploads.withoutRemoved(this.#shared, files);
    if (at >= this.verdict.at) this.verdict = { at, progress, given, problem };
  }

  #renderedVerdict() {
    const progress = /** @type {Progress} */ (this.card.dataset.progress ?? "open");
    return { at: this.entry.at, progress, given: this.facts.given ?? [], problem: null };
  }

  #mount() {
    if (this.id && !("number" in this.card.dataset)) return;
    try {
      if (!this.type) throw new TypeError(this.facts.type);
      this.controls = /** @type {Controls<Fields>} */ (this.type.mount(this));
    } catch (error) {
      // Controls that no script follows would show an answer that isn't reported.
      this.#teardown.abort();
      this.controls = NO_CONTROLS;
      for (const answer of $$(".answer", this.card)) answer.inert = true;
      this.complain(t("script.controls_failed"));
      reportError(error);
    }
  }

  async #replaceCard() {
    const response = await get(`card?${new URLSearchParams({ id: this.id })}`);
    const card = $(".card", element("div", { innerHTML: await response.text() }));
    /** @type {Facts} */
    const facts = JSON.parse(card.dataset.question ?? "");
    if (facts.revision === this.facts.revision) return;
    const { card: old, labels } = this;
    const focused = old.contains(document.activeElement) ? document.activeElement : null;
    this.#teardown.abort();
    this.#teardown = new AbortController();
    Object.assign(this, { card, facts });
    if (!this.entry.at) this.entry = this.complete(facts.entry);
    card.hidden = old.hidden;
    card.dataset.number = old.dataset.number;
    if (this.#extras) $("fieldset", card).append(this.#extras);
    Question.byCard.set(card, this.#shared);
    old.replaceWith(card);
    this.#mount();
    this.refresh();
    this.page.emit("card", { question: this.#shared, focused, labels });
  }
}
