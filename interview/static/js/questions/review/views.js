// The lines under review in their two views: all of them, and in a later round what has changed since the last.
// A comment's place is always one in the first. `origins` leads from the second's rows to those.
import { $, find } from "#js/dom.js";
import { firstRow } from "#js/questions/review/lines.js";
import { Subject } from "#js/questions/review/subject.js";

/** @import { Question } from "#js/question.js" */
/** @import { Comments, Surface } from "#js/questions/review/comments.js" */
/** @import { Fields, Place } from "#js/questions/review/entry.js" */
/** @typedef {{document?: import("#js/questions/review/lines.js").DocumentData, origins?: number[]}} Data */

/** @implements {Surface} */
export class Views {
  /** By the row in the first view, that in the second. @type {Map<number, number> | undefined} */
  #rows;
  /** Called before anything in the lines is shown. @type {() => unknown} */
  onReveal = () => {};

  /** @param {Question<Fields>} question @param {HTMLElement[]} roots @param {Comments} comments */
  constructor(question, roots, comments) {
    const { document, origins = [] } = /** @type {Data} */ (question.facts.data ?? {});
    this.origins = origins;
    this.comments = comments;
    this.all = new Subject(question, roots[0], this, roots[0].matches(".document") ? document : undefined);
    this.since = roots[1] ? new Subject(question, roots[1], this, undefined) : undefined;
    for (const root of roots) find(".toggle-since", root)?.addEventListener("click", () => this.toggle());
  }

  get active() {
    return this.since && !this.since.root.hidden ? this.since : this.all;
  }

  toggle() {
    const { active: leaving, all, since = all } = this;
    const coming = leaving === all ? since : all;
    const hadFocus = leaving.root.contains(document.activeElement);
    [leaving.root.hidden, coming.root.hidden] = [true, false];
    coming.files.wantsSplit = leaving.files.wantsSplit;
    coming.files.layOut();
    coming.viewChanged();
    leaving.markQuotes();
    if (coming.root.getBoundingClientRect().top < 0) coming.root.scrollIntoView({ block: "start" });
    if (hadFocus) $(".toggle-since", coming.root).focus({ preventScroll: true });
  }

  /** Starts a comment on a place in the view that is shown. @param {Place | undefined} place */
  open(place) {
    const { active, all, origins } = this;
    const file = place?.rows && active.files.at(place.rows[0]);
    if (active === all || !file) return this.comments.open(place);
    const rows = file.rowsOf(place).map((row) => origins[firstRow(row) - 1]);
    if (!rows.every(Boolean)) {
      const { quote } = active.lines.locate(place);
      return this.comments.open({ file: file.index, since: place.rows, side: place.side, quote });
    }
    const side = "ownDiff" in file.root.dataset ? place.side : "new";
    this.comments.open({
      ...place,
      rows: [rows[0], rows[rows.length - 1]],
      side: all.lines.hasSides ? side : undefined,
    });
  }

  /** A comment's rows in one view, if that has them. @param {Subject} subject @param {Place} place @returns {Place | undefined} */
  placeIn(subject, place) {
    if (subject === this.all) return place.rows && place;
    if (place.since) return { rows: place.since, side: place.side };
    this.#rows ??= new Map(this.origins.map((row, at) => [row, at + 1]));
    const [first, last] = (place.rows ?? []).map((row) => this.#rows?.get(row));
    return first && last ? { ...place, rows: [first, last], side: place.side ?? "new" } : undefined;
  }

  /** The place of its file among all of the review's. @param {Place} place */
  fileOf({ file, rows }) {
    return file ?? (rows && this.all.files.at(rows[0])?.index) ?? 0;
  }

  /** @param {Place} place */
  locate(place) {
    const { lines, files } = this.all;
    const index = this.fileOf(place);
    const { name = lines.document?.file ?? undefined, oldName } = files.all[index]?.root.dataset ?? {};
    if (!place.rows) return { file: name, side: place.side, quote: place.quote, index };
    return { file: (place.side === "old" && oldName) || name, ...lines.locate(place), index };
  }

  /** @param {Place} place */
  holder(place) {
    return this.active.holder(place);
  }

  /** @param {Place} place */
  reveal(place) {
    this.onReveal();
    if (!this.active.has(place) && this.since) this.toggle();
    this.active.reveal(place);
  }

  /** A file that is viewed may still have a reply to read. @param {Place} place @param {HTMLElement} conversation */
  showEarlier(place, conversation) {
    if (find("details[open]", conversation)) this.active.fileOf(place)?.fold(false);
  }

  /** @param {Place} place */
  focus(place) {
    this.active.focus(place);
  }
}
