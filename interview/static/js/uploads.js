// Files on their way to the server, and removals on theirs. Each goes at once, or when the server is back.
import { randomId } from "#js/line.js";
import { Refused, reasonFor, request } from "#js/server.js";
import { Store } from "#js/storage.js";
import { t } from "#js/words.js";

/** @import { Page } from "#js/page.js" */
/** @import { Question } from "#js/question.js" */

/** @typedef {{question: Question, name: string, content: Promise<Blob>, stop?: AbortController}} Pending */

const MAX_FILE_MB = 50;
const FIRST_RETRY_MS = 1000;
const SLOWEST_RETRY_MS = 30_000;

/** A copy, made at once: a browser refuses to send a file that has changed since it was chosen. @param {File} file */
async function contentOf(file) {
  const { name } = file;
  if (file.size > MAX_FILE_MB * 2 ** 20) throw new Refused(t("script.too_big", { name, limit: MAX_FILE_MB }));
  try {
    return new File([await file.arrayBuffer()], name);
  } catch (error) {
    const changed = error instanceof DOMException && error.name === "NotReadableError";
    throw new Refused(changed ? t("script.file_changed", { name }) : t("script.file_unreadable", { name }));
  }
}

export class Uploads {
  /** By upload id. @type {Map<string, Pending>} */
  pending = new Map();
  /** The requests for paths that are under way. @type {Set<Promise<Question | undefined>>} */
  #paths = new Set();
  /** @type {Promise<Question | undefined> | undefined} */
  #working;
  /** Why each file that was last given to a question was refused. @type {Map<Question, string[]>} */
  #refusals = new Map();
  #retry = { timer: 0, ms: FIRST_RETRY_MS };

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    /** Removals that the server has yet to confirm, by upload id. @type {Store<{at: number, question: string}>} */
    this.store = new Store("interview-removed", page.id, page.predecessors);
    this.unconfirmed = new Map(this.store.names().map((id) => [id, this.store.get(id)?.question ?? ""]));
    /** Every upload that the person took back here, so that a late reply can't show it again. */
    this.removed = new Set(this.unconfirmed.keys());
    let wasOnline = page.isOnline;
    page.on("offline", () => {
      // A request on a dead connection may hang for minutes, and would hold up its own retry.
      // Only at the first drop: a submit may be sending one while the stream fails again and again.
      if (wasOnline) for (const { stop } of this.pending.values()) stop?.abort();
      wasOnline = false;
    });
    page.on("online", async () => {
      wasOnline = true;
      this.store.prune();
      await this.#working;
      this.#run();
    });
  }

  get isBusy() {
    return this.pending.size + this.unconfirmed.size + this.#paths.size > 0;
  }

  /** @param {Question} question @param {Iterable<File>} files */
  add(question, files) {
    for (const file of files) {
      const content = contentOf(file);
      content.catch(() => {}); // It is reported in its turn.
      this.pending.set(randomId(), { question, name: file.name, content });
    }
    this.#refusals.delete(question);
    question.complain();
    question.refresh();
    if (this.page.isOnline) this.#run();
  }

  /** Adds a file that is on the agent's machine, and says whether that worked. @param {Question} question @param {string} path */
  async addPath(question, path) {
    question.complain();
    const adding = request("POST", "files", { question: question.id, path }).then(
      ({ items }) => void this.page.apply(items),
      (error) => {
        question.complain(reasonFor(error));
        return question;
      },
    );
    this.#paths.add(adding);
    const failed = await adding;
    this.#paths.delete(adding);
    return !failed;
  }

  /** @param {Question} question @param {string} id */
  remove(question, id) {
    this.pending.get(id)?.stop?.abort();
    this.pending.delete(id);
    this.#requestRemoval(question, id);
    question.files = question.files.filter((file) => file.id !== id);
    question.verdict.at = -1; // It was about the question with that file.
    this.#refusals.delete(question);
    question.complain();
    question.refresh();
  }

  /**
   * The server's files that the person hasn't taken back. One that arrived after its removal is removed again.
   * @param {Question} question @param {import("#js/server.js").Upload[]} files
   */
  withoutRemoved(question, files) {
    for (const { id } of files) {
      if (this.removed.has(id) && !this.unconfirmed.has(id)) this.#requestRemoval(question, id);
    }
    return files.filter(({ id }) => !this.removed.has(id));
  }

  /** Sends all that is waiting. Resolves to a question for which something failed, if anything did. */
  async settled() {
    return (await Promise.all([...this.#paths, this.#run()])).find(Boolean);
  }

  #run() {
    this.#working ??= this.#work().finally(() => {
      this.#working = undefined;
    });
    return this.#working;
  }

  /** One file at a time, so that saving always finds a free connection. */
  async #work() {
    let failed;
    clearTimeout(this.#retry.timer);
    while (this.unconfirmed.size + this.pending.size) {
      const [[id, owner]] = this.unconfirmed.size ? this.unconfirmed : this.pending;
      const isRemoval = typeof owner === "string";
      const question = isRemoval ? this.page.questions.get(owner) : owner.question;
      try {
        await (isRemoval ? this.#confirmRemoval(id) : this.#send(id, owner));
        this.#retry.ms = FIRST_RETRY_MS;
        if (question?.complaint.endsWith(t("script.unreachable"))) this.#tell(question);
      } catch (error) {
        if (!isRemoval && !this.pending.has(id)) continue;
        failed = question;
        if (isRemoval || !(error instanceof Refused)) {
          this.#tell(question, reasonFor(error));
          this.#retryLater();
          break;
        }
        this.#refusals.set(owner.question, [...(this.#refusals.get(owner.question) ?? []), error.message]);
        this.#tell(question);
      }
      if (isRemoval) continue;
      this.pending.delete(id);
      owner.question.refresh();
    }
    return failed;
  }

  /** Shows the refusals, and any trouble that may pass. @param {Question | undefined} question */
  #tell(question, trouble = "") {
    if (!question) return;
    question.complain([...new Set(this.#refusals.get(question)), trouble].filter(Boolean).join("\n"));
  }

  /** The network may drop one request while the stream holds, so that no reconnection follows. */
  #retryLater() {
    const { ms } = this.#retry;
    const timer = setTimeout(() => this.page.isOnline && this.#run(), ms);
    this.#retry = { timer, ms: Math.min(SLOWEST_RETRY_MS, 2 * ms) };
  }

  /** @param {string} id @param {Pending} upload */
  async #send(id, upload) {
    upload.stop = new AbortController();
    const { signal } = upload.stop;
    const query = new URLSearchParams({ question: upload.question.id, name: upload.name });
    this.page.apply((await request("PUT", `files/${id}?${query}`, await upload.content, { signal })).items);
  }

  /** @param {Question} question @param {string} id */
  #requestRemoval(question, id) {
    this.removed.add(id);
    this.unconfirmed.set(id, question.id);
    this.store.set(id, { at: Date.now(), question: question.id });
    if (this.page.isOnline) this.#confirmRemoval(id).catch(() => {}); // `settled` tries again.
  }

  /** @param {string} id */
  async #confirmRemoval(id) {
    const { items } = await request("DELETE", `files/${id}`);
    this.unconfirmed.delete(id);
    this.store.delete(id);
    this.page.apply(items);
  }
}
