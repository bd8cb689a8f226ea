// A diff's files: the "Viewed" ticks, the two layouts, and the colours, which come as rows near the screen.
import { $, $$, closest, find, setText } from "#js/dom.js";
import { get } from "#js/server.js";
import { Store } from "#js/storage.js";
import { t } from "#js/words.js";

/** @import { Question } from "#js/question.js" */
/** @import { Fields } from "#js/questions/review/entry.js" */

/** The same width is in `review.css`. */
export const ROOMY = "(min-width: 60rem)";

export class Files {
  /** Chunks that are near the screen. @type {Set<HTMLElement>} */
  #near = new Set();
  /** Each part's rows as HTML, by their `data-at`. @type {Map<string, Promise<Record<string, string>>>} */
  #parts = new Map();
  /** @type {number[]} */
  #viewed = [];

  /** @param {Question<Fields>} question @param {HTMLElement} root @param {() => void} onRewrite Called when rows get new text nodes. */
  constructor(question, root, onRewrite) {
    this.question = question;
    this.root = root;
    this.onRewrite = onRewrite;
    this.all = $$(":scope > .diff-file", $(".lines", root));
    this.ticks = this.all.map((file) => find("input", $("*", file), HTMLInputElement));
    this.toggle = find(".toggle-split", $("*", root));
    this.roomy = matchMedia(ROOMY);
    /** @type {Store<{at: number}>} */
    this.choices = new Store("interview-split", question.page.id);
    this.wantsSplit = Boolean(this.choices.get(question.id));

    for (const [index, tick] of this.ticks.entries()) {
      if (!tick) continue;
      tick.disabled = false;
      tick.addEventListener("change", () => this.setViewed(index, tick.checked));
    }
    this.toggle?.addEventListener("click", () => this.toggleSplit());
    this.roomy.addEventListener("change", () => this.layOut(), { signal: question.signal });
    const observer = new IntersectionObserver((changes) => this.observe(changes), { rootMargin: "150% 0px" });
    for (const chunk of $$(".diff-chunk", root)) observer.observe(chunk);
    question.signal.addEventListener("abort", () => observer.disconnect());
    this.layOut();
  }

  get canSplit() {
    return Boolean(this.toggle) && this.roomy.matches;
  }

  get isSplit() {
    return this.canSplit && this.wantsSplit;
  }

  toggleSplit() {
    const { choices, question } = this;
    // The rows change in height, and the place that is being read should stay.
    const middle = document.elementFromPoint(innerWidth * 0.6, innerHeight / 2);
    const kept = closest(".diff-row", document.activeElement) ?? closest(".diff-row, .diff-file", middle);
    const top = kept?.getBoundingClientRect().top ?? 0;
    this.wantsSplit = !this.wantsSplit;
    if (this.wantsSplit) choices.set(question.id, { at: Date.now() });
    else choices.delete(question.id);
    choices.prune();
    this.layOut();
    if (kept) scrollBy(0, kept.getBoundingClientRect().top - top);
  }

  layOut() {
    this.root.classList.toggle("split", this.isSplit);
    this.toggle?.setAttribute("aria-pressed", String(this.isSplit));
    delete $(".lines", this.root).dataset.selecting;
    for (const chunk of this.#near) this.double(chunk);
    if (this.#near.size) this.onRewrite();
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

  /** @param {HTMLElement} chunk */
  async colour(chunk) {
    const file = closest(".diff-file", chunk);
    if (!file || "coloured" in chunk.dataset) return;
    const part = `${this.all.indexOf(file)}-${chunk.dataset.part}`;
    const address = `card?${new URLSearchParams({ id: this.question.id, part })}`;
    const request = this.#parts.get(part) ?? get(address).then((reply) => reply.json());
    this.#parts.set(part, request);
    // Plain rows are good enough until the chunk next comes near.
    const rows = await request.catch(() => void this.#parts.delete(part));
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
    this.onRewrite();
  }

  /** @param {number} index @param {boolean} isViewed */
  setViewed(index, isViewed) {
    const others = this.question.entry.viewed.filter((each) => each !== index);
    this.question.annotate({ viewed: isViewed ? [...others, index] : others });
    // Folding a file that has been scrolled into would leave the window far down in later ones.
    this.all[index].scrollIntoView({ block: isViewed ? "nearest" : "start" });
  }

  /** Shows a viewed file's rows again. It stays viewed. @param {HTMLElement | undefined} file */
  unfold(file) {
    file?.classList.remove("folded");
  }

  paint() {
    const { viewed } = this.question.entry;
    if (String(viewed) === String(this.#viewed)) return;
    const links = $$(".contents a", this.root);
    for (const [index, tick] of this.ticks.entries()) {
      const isViewed = viewed.includes(index);
      if (!tick || isViewed === this.#viewed.includes(index)) continue;
      tick.checked = isViewed;
      this.all[index].classList.toggle("folded", isViewed);
      links[index]?.classList.toggle("is-viewed", isViewed);
    }
    this.#viewed = viewed;
    const count = this.all.filter((file, at) => viewed.includes(at) && !file.matches(".message")).length;
    const label = find(".viewed-count", this.root);
    if (label) setText(label, count ? t("script.viewed_count", { count }) : "");
  }
}
