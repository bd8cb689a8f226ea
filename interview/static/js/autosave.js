// Each edit goes to localStorage at once, and to the server as soon as the line is free.
import { request } from "#js/server.js";
import { Store } from "#js/storage.js";

/** @import { Page } from "#js/page.js" */
/** @import { Entry, Question } from "#js/question.js" */

const DELAY_MS = 50;
const RETRY_MS = 1000;

export class Autosave {
  /** @type {Set<Question>} */
  #unsent = new Set();
  /** @type {Promise<unknown>} */
  #line = Promise.resolve();
  #scheduled = false;
  /** What the latest submit carried. @type {Map<Question, Entry>} */
  #submitted = new Map();

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    /** Entries by question id. @type {Store<Entry>} */
    this.entries = new Store("interview", page.id, page.predecessors, page.storageSecret);
    /** Text that the server doesn't keep, such as a message not yet sent. @type {Store<{at: number, text: string}>} */
    this.texts = new Store("interview-text", page.id, page.predecessors, page.storageSecret);
    for (const store of [this.entries, this.texts]) setTimeout(() => store.prune(), RETRY_MS);
    page.on("edit", (question) => this.#save(question));
    page.on("online", () => this.flush());
    page.on("state", ({ status, delivery }) => {
      if (status !== "completed" || delivery === "unsaved" || this.hasUnsent) return;
      this.entries.clear();
      this.texts.clear();
    });
  }

  get hasUnsent() {
    return this.#unsent.size > 0;
  }

  /** Once the form is submitted: whether this page has an edit that came too late for that. */
  get hasMissedSubmit() {
    return [...this.#unsent].some(
      (each) => each.entry.at > Math.max(each.verdict.at, this.#submitted.get(each)?.at ?? 0),
    );
  }

  /** Posts an action with the entries that the server lacks. @param {string} action @param {object} fields @param {RequestInit} options */
  async send(action, fields = {}, options = {}) {
    const batch = new Map([...this.#unsent].map((question) => [question, question.entry]));
    const entries = [...batch].map(([{ id }, entry]) => [id, entry]);
    if (action === "submit") this.#submitted = batch;
    const reply = await request("POST", action, { entries, ...fields }, options);
    if (!reply.state) return reply;
    const problems = new Map(reply.problems);
    this.page.apply(reply.items);
    for (const [question, { at }] of batch) {
      const refusal = question.verdict.at < at && problems.get(question.id);
      if (question.entry.at > at && question.verdict.at < question.entry.at) continue;
      if (refusal) question.refuse(refusal);
      else this.#unsent.delete(question);
    }
    this.page.markSaving(this.hasUnsent);
    if (reply.state.status !== "open" && this.page.state.status !== "completed")
      this.page.setState(reply.state);
    return reply;
  }

  /** Resolves once the server has every edit so far, or can't be reached. */
  flush() {
    this.#line = this.#line.then(async () => {
      this.#scheduled = false;
      if (!this.hasUnsent || this.page.state.status === "completed") return;
      // A submit carries the entries itself.
      if (this.page.isSubmitting) return void setTimeout(() => this.flush(), DELAY_MS);
      // If the stream is down too, the entries go out when it is back.
      await this.send("change").catch(
        () => this.page.isConnected && setTimeout(() => this.flush(), RETRY_MS),
      );
    });
    return this.#line;
  }

  /** Keeps a field's text through a reload. Dispatch "input" after changing it. @param {string} name @param {HTMLTextAreaElement} field */
  keepText(name, field) {
    field.value ||= this.texts.get(name)?.text ?? "";
    field.addEventListener("input", () => {
      if (field.value) this.texts.set(name, { at: Date.now(), text: field.value });
      else this.texts.delete(name);
    });
  }

  /** @param {Question} question */
  #save(question) {
    const withheld = question.type?.privateFields ?? [];
    const fields = Object.entries(question.entry).filter(([name]) => !withheld.includes(name));
    this.entries.set(question.id, /** @type {Entry} */ (Object.fromEntries(fields)));
    this.#unsent.add(question);
    this.page.markSaving(true);
    if (!this.#scheduled) setTimeout(() => this.flush(), DELAY_MS);
    this.#scheduled = true;
  }
}
