// A review's comments as data. Nothing here touches the page. `question_types/review/comments.py` is its twin.

/** @typedef {"old" | "new"} Side */
/** @typedef {[number, number]} Pair */
/** @typedef {[number, number, number, number]} Box */
/** @typedef {{selector: string, page?: string, lines?: Pair}} PageElement */
/** @typedef {{rows?: Pair, side?: Side, columns?: Pair, file?: number, since?: Pair, quote?: string}} InLines */
/** @typedef {{image?: number, box?: Box, size?: Pair, element?: PageElement}} InMedia */
/** What a comment is on. @typedef {InLines & InMedia & {reply_to?: string}} Place */
/** @typedef {Place & {id: string, text?: string, suggestion?: string}} Comment */
/**
 * A place in the terms of its file, which is the review's `index`th.
 * @typedef {{file?: string, index?: number, side?: Side, lines?: Pair, quote?: string, box?: Box, selector?: string}} Located
 */
/** @typedef {import("#js/questions/choice/entry.js").Fields & {comments: Comment[], viewed: number[]}} Fields */

/** @param {Comment} comment @param {number} index Its file's. */
function order({ box, element, image = 0, rows, columns = [0, 0], file, since = [0, 0] }, index) {
  if (box) return [1, image, box[1], box[0]];
  if (element) return [1, image, ...(element.lines ?? [0, 0])];
  if (rows) return [0, index, rows[0], columns[0], rows[1]];
  return file === undefined ? [2] : [0, file, 0, ...since];
}

/** Text before images and pages, and each from the top. @param {Comment[]} comments @param {(comment: Comment) => number} fileOf */
export function inOrder(comments, fileOf = () => 0) {
  const keyed = comments.map((comment) => ({ comment, key: order(comment, fileOf(comment)) }));
  keyed.sort((a, b) => a.key.map((part, at) => part - b.key[at]).find(Boolean) ?? 0);
  return keyed.map(({ comment }) => comment);
}

/** The suggestion, unless its field still holds just the quote. @param {Comment} comment @param {string | undefined} quote */
export const suggested = ({ suggestion }, quote) => (suggestion === quote ? undefined : suggestion);

/** A mark on an image does even with no words. @param {Comment} comment @param {string | undefined} quote */
export const saysSomething = (comment, quote) =>
  Boolean(comment.text?.trim() || (comment.box && !comment.reply_to)) ||
  suggested(comment, quote) !== undefined;

/** The selected part of some lines. Columns count code points, as the server does. @param {string[]} lines @param {Pair} [columns] */
export function quoteOf(lines, columns) {
  const cut = (/** @type {string} */ line, /** @type {number} */ at) =>
    [...line].slice(at ? 0 : columns?.[0], at === lines.length - 1 ? columns?.[1] : undefined).join("");
  return (columns ? lines.map(cut) : lines).join("\n");
}
