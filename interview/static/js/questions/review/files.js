// A diff's files: the "Viewed" ticks, the two layouts, and the colours, which come as rows near the screen.
import { $, $$, closest, find, setText } from "#js/dom.js";
import { File } from "#js/questions/review/file.js";
import { get } from "#js/server.js";
import { Store } from "#js/storage.js";
import { t } from "#js/words.js";

/** @import { Question } from "#js/question.js" */
/** @import { Fields } from "#js/questions/review/entry.js" */
/** @import { Subject } from "#js/questions/review/subject.js" */

/** The same width is in `review.css`. */
export const ROOMY = "(min-width: 60rem)";

/** How the person likes their reviews. It holds for every one in this browser. @type {Store<{at: number}>} */
export const layout = new Store("interview-layout", "all");

export class Files {
  /** Chunks that are near the screen. @type {Set<HTMLElement>} */
  #near = new Set();
  /** What has been fetched, by its name. @type {Map<string, Promise<unknown>>} */
  #parts = new Map();
  /** @type {number[]} */
  #viewed = [];
  #observer = new IntersectionObserver((changes) => this.observe(changes), { rootMargin: "150% 0px" });

  /** @param {Question<Fields>} question @param {Subject} subject */
  constructor(question, subject) {
    const { root } = subject;
    this.question = question;
    this.subject = subject;
    this.root = root;
    this.toggle = find(":scope > .subject-bar > .toggle-split", root);
    this.roomy = matchMedia(ROOMY);
    this.wantsSplit = Boolean(layout.get("split"));
    for (const chunk of $$(".diff-chunk", root)) this.#observer.observe(chunk);
    $(".lines", root).classList.add("is-read");
    this.all = $$(":scope > .diff-file", $(".lines", root)).map((each) => new File(each, this));

    this.toggle?.addEventListener("click", () => this.toggleSplit());
    this.roomy.addEventListener("change", () => this.layOut(), { signal: question.signal });
    question.signal.addEventListener("abort", () => this.#observer.disconnect());
    this.layOut();
  }

  /** The file that has this row. @param {number} row */
  at(row) {
    return this.all.find(({ root }) => Number(root.dataset.last) >= row);
  }

  /** The file that holds this node. @param {EventTarget | null | undefined} node */
  around(node) {
    const root = closest(".diff-file", node);
    return root && this.all.find((file) => file.root === root);
  }

  /** Takes in rows that were left out. @param {HTMLElement[]} chunks */
  adopt(chunks) {
    for (const chunk of chunks) this.#observer.observe(chunk);
    this.subject.lines.forgetBlocks();
  }

  get canSplit() {
    return Boolean(this.toggle) && this.roomy.matches;
  }

  get isSplit() {
    return this.canSplit && this.wantsSplit;
  }

  toggleSplit() {
    // The rows change in height, and the place that is being read should stay.
    const middle = document.elementFromPoint(innerWidth * 0.6, innerHeight / 2);
    const kept = closest(".diff-row", document.activeElement) ?? closest(".diff-row, .diff-file", middle);
    const top = kept?.getBoundingClientRect().top ?? 0;
    this.wantsSplit = !this.wantsSplit;
    if (this.wantsSplit) layout.set("split", { at: Date.now() });
    else layout.delete("split");
    this.layOut();
    if (kept) scrollBy(0, kept.getBoundingClientRect().top - top);
  }

  layOut() {
    this.root.classList.toggle("split", this.isSplit);
    this.toggle?.setAttribute("aria-pressed", String(this.isSplit));
    delete $(".lines", this.root).dataset.selecting;
    for (const chunk of this.#near) this.double(chunk);
    if (this.#near.size) this.subject.markQuotes();
  }

  /** @param {IntersectionObserverEntry[]} changes */
  observe(changes) {
    for (const { target, isIntersecting } of changes) {
      if (!(target instanceof HTMLElement)) continue;
      if (!isIntersecting) this.#near.delete(target);
      else {
        this.#near.add(target);
        this.double(target);
        this.colour(target);
      }
    }
  }

  /** Side by side, a line that didn't change stands on both sides. @param {HTMLElement} chunk */
  double(chunk) {
    for (const twin of this.isSplit ? [] : $$(".twin", chunk)) twin.remove();
    if (!this.isSplit || !closest(".two-sides", chunk) || find(".twin", chunk)) return;
    for (const code of $$(".context > code", chunk)) {
      const twin = /** @type {HTMLElement} */ (code.cloneNode(true));
      twin.className = "twin";
      twin.ariaHidden = "true";
      code.after(twin);
    }
  }

  /** Undefined while the server is away, and then asked again the next time. @param {File} file @param {string} name */
  part(file, name) {
    const part = `${this.root.matches(".since") ? "since" : "all"}-${this.all.indexOf(file)}-${name}`;
    const address = `card?${new URLSearchParams({ id: this.question.id, part })}`;
    const request = this.#parts.get(part) ?? get(address).then((reply) => reply.json());
    this.#parts.set(part, request);
    return request.catch(() => void this.#parts.delete(part));
  }

  /** @param {HTMLElement} chunk */
  async colour(chunk) {
    const file = this.around(chunk);
    if (!file || "coloured" in chunk.dataset) return;
    const rows = /** @type {Record<string, string> | undefined} */ (
      await this.part(file, chunk.dataset.part ?? "")
    );
    if (!rows) return;
    // Asked once, since asking the selection anything has the browser lay out the page.
    const selection = getSelection();
    const range = selection?.isCollapsed === false ? selection.getRangeAt(0) : undefined;
    for (const code of $$(".diff-row > code", chunk)) {
      const html = rows[code.parentElement?.dataset.at ?? ""];
      // New text nodes would end a selection.
      if (html && !range?.intersectsNode(code)) code.innerHTML = html;
    }
    chunk.dataset.coloured = "";
    this.subject.markQuotes();
  }

  /** @param {File} file @param {boolean} isViewed */
  setViewed({ index, root }, isViewed) {
    const others = this.question.entry.viewed.filter((each) => each !== index);
    this.question.annotate({ viewed: isViewed ? [...others, index] : others });
    // Folding a file that has been scrolled into would leave the window far down in later ones.
    root.scrollIntoView({ block: isViewed ? "nearest" : "start" });
  }

  /** How many files have a tick, and how many of those are viewed. */
  get progress() {
    const ticks = this.all.flatMap(({ tick, root }) => (tick && !root.matches(".message") ? [tick] : []));
    return { done: ticks.filter(({ checked }) => checked).length, total: ticks.length };
  }

  paint() {
    const { viewed } = this.question.entry;
    if (String(viewed) === String(this.#viewed)) return;
    const links = $$(".contents a", this.root);
    for (const [at, file] of this.all.entries()) {
      const isViewed = viewed.includes(file.index);
      if (!file.tick || isViewed === this.#viewed.includes(file.index)) continue;
      file.tick.checked = isViewed;
      file.fold(isViewed);
      file.root.classList.toggle("is-viewed", isViewed);
      links[at]?.classList.toggle("is-viewed", isViewed);
    }
    this.#viewed = viewed;
    const { done } = this.progress;
    const label = find(".viewed-count", this.root);
    if (label) setText(label, done ? t("script.viewed_count", { count: done }) : "");
  }
}
