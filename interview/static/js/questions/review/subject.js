// One view of the document, diff or code under review: where its comments go, and how the lines that have them are marked.
import { $, closest, element, find, setText } from "#js/dom.js";
import { Cursor } from "#js/questions/review/cursor.js";
import { Files } from "#js/questions/review/files.js";
import { firstRow, Lines } from "#js/questions/review/lines.js";
import { Navigation } from "#js/questions/review/navigation.js";
import { mountPointing } from "#js/questions/review/pointing.js";
import { mountSource } from "#js/questions/review/source.js";

/** @import { KeyAction, Question } from "#js/question.js" */
/** @import { DocumentData } from "#js/questions/review/lines.js" */
/** @import { Views } from "#js/questions/review/views.js" */
/** @import { Fields, Place } from "#js/questions/review/entry.js" */

const CONTEXT = 3;

export class Subject {
  /** By class, the blocks that have it. @type {Map<string, HTMLElement[]>} */
  #marked = new Map();
  /** @type {Range[]} */
  #quotes = [];
  /** The comments for which the lines were last marked. */
  #painted = "";

  /** @param {Question<Fields>} question @param {HTMLElement} root @param {Views} views @param {DocumentData | undefined} document */
  constructor(question, root, views, document) {
    this.root = root;
    this.views = views;
    this.comments = views.comments;
    /** @type {Lines} */
    this.lines = new Lines(
      $(".lines", root),
      root.matches(".sided"),
      document,
      (place) => this.files.at(place.rows?.[0] ?? 0)?.rowsOf(place) ?? [],
    );
    /** @type {Files} */
    this.files = new Files(question, this);
    root.addEventListener("click", ({ target }) => {
      if (closest(".on-file", target)) views.open({ file: this.files.around(target)?.index ?? 0 });
    });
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
    this.comments.replace();
  }

  /** @param {Place} place */
  fileOf(place) {
    const index = this.views.fileOf(place);
    return this.files.all.find((file) => file.index === index);
  }

  /** Whether it shows the place's file. @param {Place} place */
  has(place) {
    return Boolean(this.lines.document ?? this.fileOf(place));
  }

  /** The blocks that show a comment's place. Lines that were left out come, with a few around them. @param {Place} place */
  blocksOf(place) {
    const own = this.views.placeIn(this, place);
    const file = own?.rows && this.files.at(own.rows[0]);
    if (!own?.rows) return [];
    const blocks = this.lines.blocksOf(own);
    const isWhole =
      blocks.length &&
      firstRow(blocks[0]) === own.rows[0] &&
      firstRow(blocks[blocks.length - 1]) === own.rows[1];
    file?.show(isWhole ? own.rows : [own.rows[0] - CONTEXT, own.rows[1] + CONTEXT]);
    return this.lines.blocksOf(own);
  }

  /** For a comment on a whole file, or on lines that this view of it lacks. @param {Place} place */
  topHolder(place) {
    const body = this.lines.document ? this.lines.root : this.fileOf(place)?.body;
    const holder =
      body && (find(":scope > .review-comments", body) ?? element("div", { className: "review-comments" }));
    if (holder && !holder.parentElement) body.prepend(holder);
    return holder;
  }

  /** @param {Place} place */
  holder(place) {
    const block = this.blocksOf(place).at(-1);
    if (!block) return this.topHolder(place);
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
    const [block] = this.blocksOf(place);
    this.fileOf(place)?.fold(false);
    for (let at = block?.closest("details"); at; at = at.parentElement?.closest("details") ?? null)
      at.open = true;
  }

  /** @param {Place} place */
  focus(place) {
    const block = this.blocksOf(place).at(-1);
    if (block) this.cursor.moveTo(block);
    else
      (find(".on-file", this.fileOf(place)?.root ?? this.root) ?? this.lines.root).focus({
        preventScroll: true,
      });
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
    const places = this.root.hidden
      ? []
      : this.comments.shown.map((comment) => this.views.placeIn(this, comment));
    this.#quotes = places.flatMap((place) => (place ? this.lines.rangesOf(place) : []));
    for (const range of this.#quotes) highlight.add(range);
    CSS.highlights.set("quoted", highlight);
  }

  paint() {
    const { comments, tally } = this;
    this.files.paint();
    const count = comments.question.entry.comments.length;
    if (tally) {
      setText(tally, String(count));
      tally.hidden = !count;
    }
    const shown = comments.shown.filter(({ rows, file }) => rows || file !== undefined);
    const ids = String(shown.map(({ id }) => id));
    if (ids === this.#painted) return;
    this.#painted = ids;
    const blocks = shown.flatMap((comment) => this.blocksOf(comment));
    const whole = shown.flatMap((comment) => (comment.columns ? [] : this.blocksOf(comment)));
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
