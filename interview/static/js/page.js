// What every script is handed: the questions, the interview's state, and events about both.
import { Autosave } from "#js/autosave.js";
import { $, $$, closest } from "#js/dom.js";
import { Question } from "#js/question.js";
import { pageId } from "#js/server.js";
import { Uploads } from "#js/uploads.js";

/** @import { QuestionType } from "#js/question.js" */
/** @import { Item, State } from "#js/server.js" */

/**
 * What the server put in the page.
 * @typedef {object} PageData
 * @property {string} id
 * @property {string[]} predecessors The interviews whose draft this one took over.
 * @property {string | null} storageSecret What the browser's copy of the draft is encrypted with.
 * @property {string} hotkey
 * @property {Record<string, string>} words
 * @property {string[]} types The question types that the form has.
 * @property {string[]} features The modules that not every form needs.
 * @property {import("#js/line.js").Challenge} challenge
 * @property {import("#js/assistant/calls.js").Setup | null} assistant
 * @property {State} state
 * @property {Item[]} items
 */

/**
 * @typedef {object} Events
 * @property {Question} edit The person changed its entry.
 * @property {Question} change Its entry, its files or the server's verdict changed, for whatever reason.
 * @property {Question} progress It became open, a default or answered.
 * @property {Question} shown Its `when` began or ceased to hold.
 * @property {Question} numbered
 * @property {Question} problem The problem that it shows changed.
 * @property {{question: Question, focused: Element | null, labels: string[]}} card Its card was replaced.
 *   `focused` had the focus in the old one, whose options were `labels`.
 * @property {State} state
 * @property {undefined} online
 * @property {undefined} offline
 * @property {undefined} cancelled The person cancelled in this page.
 */

export class Page {
  /** By id, in order. The comment on the whole form is last, with an empty id. @type {Map<string, Question>} */
  questions = new Map();
  form = $("#form");
  /** The document's title, without the mark that it gets while the person is elsewhere. */
  title = document.title;
  /** The name of the window or the launcher that opened this page, if one did. */
  viewer = new URLSearchParams(location.search).get("viewer") ?? "";
  /** The question that had the focus or the pointer last. @type {Question | undefined} */
  latest;
  /** The interview that this page is leaving for. @type {string | null} */
  destination = null;
  /** Whether a submit from this page awaits its reply. */
  isSubmitting = false;
  /** Whether this page has sent a submit that wasn't refused. */
  hasSubmitted = false;
  /** Until when a submit may be one that was meant for the form that was here before. */
  carefulUntil = 0;
  /** Where a submit leads, if not to the next form in the queue. @type {(() => unknown) | undefined} */
  goOn;
  // An EventTarget, so that a listener which throws doesn't stop the others.
  #events = new EventTarget();

  /** @param {PageData} data @param {Map<string, QuestionType>} types */
  constructor(data, types) {
    this.id = data.id;
    this.predecessors = data.predecessors;
    this.storageSecret = data.storageSecret;
    this.hotkey = data.hotkey;
    this.assistant = data.assistant;
    this.state = data.state;
    this.types = types;
    this.autosave = new Autosave(this);
    this.uploads = new Uploads(this);
    for (const card of $$(".card[data-question]", this.form)) {
      const question = new Question(this, card);
      this.questions.set(question.id, question);
    }
  }

  get isConnected() {
    return "connected" in document.documentElement.dataset;
  }

  get isOnline() {
    return this.isConnected && this.state.status !== "completed";
  }

  /** Whether another page or the picker does the editing, and this one only follows. */
  get isFollowing() {
    const { editor } = this.state;
    return this.isOnline && editor !== null && editor !== pageId;
  }

  /** Whether notes, files and comments would reach the caller. */
  get takesRemarks() {
    return this.state.audience !== "program";
  }

  /** The questions that are on show and take an answer. */
  get asked() {
    return [...this.questions.values()].filter((question) => question.isAsked);
  }

  /** The question that has the focus, or had it last. */
  get current() {
    return this.questionAt(document.activeElement) ?? this.latest;
  }

  /** The question whose card holds this node. @param {EventTarget | null | undefined} node */
  questionAt(node) {
    const card = closest(".card", node);
    return card && Question.byCard.get(card);
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name @param {(detail: Events[Name]) => unknown} listener @param {AbortSignal} [signal]
   */
  on(name, listener, signal) {
    this.#listen(name, listener, signal);
  }

  /** @template {keyof Events} Name @param {Name} name @param {Events[Name]} [detail] */
  emit(name, detail) {
    this.#events.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /** Handles clicks on every `[data-do=name]`. @param {string} name @param {(source: HTMLElement) => unknown} listener */
  onAction(name, listener) {
    this.#listen(`do:${name}`, listener);
  }

  /** The same for buttons on cards. @param {string} name @param {(question: Question, source: HTMLElement) => unknown} listener */
  onCardAction(name, listener) {
    this.onAction(name, (source) => {
      const question = this.questionAt(source);
      if (question) listener(question, source);
    });
  }

  /** Does what a click on a `[data-do=name]` does. @param {string} name @param {HTMLElement} source */
  act(name, source = document.body) {
    this.#events.dispatchEvent(new CustomEvent(`do:${name}`, { detail: source }));
  }

  /** Notes on the document whether the server still lacks an edit, as `data-connected` does for the stream. @param {boolean} saving */
  markSaving(saving) {
    document.documentElement.toggleAttribute("data-saving", saving);
  }

  /** Takes in the server's latest state. @param {State} state */
  setState(state) {
    this.state = state;
    this.emit("state", state);
  }

  /** Takes in the server's side of some questions. @param {Item[]} items */
  apply(items = []) {
    for (const item of items) this.questions.get(item.id)?.apply(item);
  }

  /** @template T @param {string} name @param {(detail: T) => unknown} listener @param {AbortSignal} [signal] */
  #listen(name, listener, signal) {
    const handle = (/** @type {Event} */ event) => listener(/** @type {CustomEvent<T>} */ (event).detail);
    this.#events.addEventListener(name, handle, { signal });
  }
}
