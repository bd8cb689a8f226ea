// The document, diff or code under review: where its comments go, and how the lines that have them are marked.
import { $, closest, element, find, setText } from "#js/dom.js";
import { Cursor } from "#js/questions/review/cursor.js";
import { Files } from "#js/questions/review/files.js";
import { Lines } from "#js/questions/review/lines.js";
import { Navigation } from "#js/questions/review/navigation.js";
import { mountPointing } from "#js/questions/review/pointing.js";
import { mountSource } from "#js/questions/review/source.js";

/** @import { KeyAction, Question } from "#js/question.js" */
/** @import { Comments, Surface } from "#js/questions/review/comments.js" */
/** @import { Fields, Place } from "#js/questions/review/entry.js" */

/** @implements {Surface} */
export class Subject {
  /** By class, the blocks that have it. @type {Map<string, HTMLElement[]>} */
  #marked = new Map();
  /** @type {Range[]} */
  #quotes = [];
  /** The comments for which the lines were last marked. */
  #painted = "";

  /** @param {Question<Fields>} question @param {HTMLElement} root @param {Comments} comments */
  constructor(question, root, comments) {
    this.root = root;
    this.comments = comments;
    const data = /** @type {import("#js/questions/review/lines.js").DocumentData | undefined} */ (
      question.facts.data
    );
    this.lines = new Lines(
      $(".lines", root),
      root.matches(".diff"),
      root.matches(".document") ? data : undefined,
    );
    this.files = new Files(question, root, () => this.markQuotes());
    this.cursor = new Cursor(this);
    this.navigation = new Navigation(this, question.signal);
    this.tally = find(".finish .tally", root);
    mountPointing(this, question.signal);
    mountSource(this);
  }

  /** Brings the comments to the elements that now show the lines. */
  viewChanged() {
    this.lines.forgetBlocks();
    this.cursor.block = undefined;
    this.#painted = "-";
    for (const box of this.comments.boxes.values()) box.remove();
    this.comments.question.controls.paint();
  }

  /** @param {Place} place */
  locate(place) {
    return this.lines.locate(place);
  }

  /** @param {Place} place */
  holder(place) {
    const block = this.lines.blocksOf(place).at(-1);
    if (!block) return undefined;
    // Inside a diff's row, so that side by side the row opposite grows with it.
    const isInside = block.matches(".diff-row");
    const near = isInside ? block.lastElementChild : block.nextElementSibling;
    if (near?.matches(".comment-row")) return $(".review-comments", near);
    if (near instanceof HTMLElement && near.matches(".review-comments")) return near;
    const holder = element("div", { className: "review-comments" });
    if (isInside) block.append(holder);
    else if (block instanceof HTMLTableRowElement) {
      block.after(
        element("tr", { className: "comment-row" }, element("td", { colSpan: block.cells.length }, holder)),
      );
    } else block.after(holder);
    return holder;
  }

  /** @param {Place} place */
  reveal(place) {
    const [block] = this.lines.blocksOf(place);
    this.files.unfold(closest(".diff-file", block));
    for (let at = block?.closest("details"); at; at = at.parentElement?.closest("details") ?? null)
      at.open = true;
  }

  /** @param {Place} place */
  focus(place) {
    this.cursor.moveTo(this.lines.blocksOf(place).at(-1));
  }

  /** Gives a class to just these blocks. @param {string} name @param {HTMLElement[]} blocks */
  mark(name, blocks) {
    const wanted = new Set(blocks);
    for (const block of this.#marked.get(name) ?? []) if (!wanted.has(block)) block.classList.remove(name);
    for (const block of blocks) block.classList.toggle(name, true);
    this.#marked.set(name, blocks);
  }

  /** Shows the range that is being chosen. @param {Place} [place] */
  choose(place) {
    this.mark("chosen", place ? this.lines.blocksOf(place) : []);
  }

  /** Marks the selected text of each comment, without changing the page's elements. */
  markQuotes() {
    if (!("highlights" in CSS)) return;
    const highlight = CSS.highlights.get("quoted") ?? new Highlight();
    for (const range of this.#quotes) highlight.delete(range);
    this.#quotes = this.comments.shown.flatMap((comment) => this.lines.rangesOf(comment));
    for (const range of this.#quotes) highlight.add(range);
    CSS.highlights.set("quoted", highlight);
  }

  paint() {
    const { comments, lines, tally } = this;
    this.files.paint();
    const count = comments.question.entry.comments.length;
    if (tally) {
      setText(tally, String(count));
      tally.hidden = !count;
    }
    const shown = comments.shown.filter(({ rows }) => rows);
    const ids = String(shown.map(({ id }) => id));
    if (ids === this.#painted) return;
    this.#painted = ids;
    const blocks = shown.flatMap((comment) => lines.blocksOf(comment));
    const whole = shown.flatMap((comment) => (comment.columns ? [] : lines.blocksOf(comment)));
    this.mark("commented", blocks);
    this.mark("quoted", whole);
    this.markQuotes();
    this.navigation.count(shown);
  }

  /** @param {string} key @param {HTMLElement} target @param {KeyboardEvent} event @returns {KeyAction | undefined} */
  key(key, target, event) {
    if (key === "s" && this.files.canSplit) return () => this.files.toggleSplit();
    return this.navigation.key(key) ?? this.cursor.key(key, target, event);
  }
}
