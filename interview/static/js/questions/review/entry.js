// A review's comments as data. Nothing here touches the page. `question_types/review/comments.py` is its twin.

/** @typedef {"old" | "new"} Side */
/** @typedef {[number, number]} Pair */
/** @typedef {[number, number, number, number]} Box */
/** What a comment is on. @typedef {{rows?: Pair, side?: Side, columns?: Pair, image?: number, box?: Box, size?: Pair}} Place */
/** @typedef {Place & {id: string, text?: string, suggestion?: string}} Comment */
/** A place in the terms of its file. @typedef {{file?: string, side?: Side, lines?: Pair, quote?: string, box?: Box}} Located */
/** @typedef {import("#js/questions/choice/entry.js").Fields & {comments: Comment[], viewed: number[]}} Fields */

/** @param {Comment} comment */
function order({ box, image = 0, rows = [0, 0], columns = [0, 0] }) {
  return box ? [1, image, box[1], box[0]] : [0, rows[0], columns[0], rows[1]];
}

/** Text before images, and each from the top. @param {Comment[]} comments */
export function inOrder(comments) {
  const keyed = comments.map((comment) => ({ comment, key: order(comment) }));
  keyed.sort((a, b) => a.key.map((part, at) => part - b.key[at]).find(Boolean) ?? 0);
  return keyed.map(({ comment }) => comment);
}

/** The suggestion, unless its field still holds just the quote. @param {Comment} comment @param {string | undefined} quote */
export const suggested = ({ suggestion }, quote) => (suggestion === quote ? undefined : suggestion);

/** @param {Comment} comment @param {string | undefined} quote */
export const saysSomething = (comment, quote) =>
  Boolean(comment.text?.trim()) || suggested(comment, quote) !== undefined;

/** The selected part of some lines. Columns count code points, as the server does. @param {string[]} lines @param {Pair} [columns] */
export function quoteOf(lines, columns) {
  const cut = (/** @type {string} */ line, /** @type {number} */ at) =>
    [...line].slice(at ? 0 : columns?.[0], at === lines.length - 1 ? columns?.[1] : undefined).join("");
  return (columns ? lines.map(cut) : lines).join("\n");
}
