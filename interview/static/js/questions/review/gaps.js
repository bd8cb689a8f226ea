// Lines that a diff leaves out. Each gap holds their text, so they can be shown at once, and with no server.
import { $, $$, element, find, setText } from "#js/dom.js";
import { t } from "#js/words.js";

/** @import { Pair } from "#js/questions/review/entry.js" */

/** How many lines an arrow shows. */
export const STEP = 20;
/** Fewer lines take no more room than the button for them. */
const MIN_GAP = 3;
/** As in `rendering/diff.py`. */
const [PART_ROWS, CHUNK_ROWS] = [1000, 100];

/** Its first and last row. @param {HTMLElement} gap @returns {Pair} */
export const spanOf = ({ dataset }) => [Number(dataset.at), Number(dataset.to)];

/**
 * Puts rows in place of a part of a gap.
 * @param {HTMLElement} gap @param {Pair} wanted @returns {HTMLElement[]} The new chunks.
 */
export function open(gap, wanted) {
  const [first, last] = spanOf(gap);
  const from = wanted[0] - first < MIN_GAP ? 0 : wanted[0] - first;
  const to = (last - wanted[1] < MIN_GAP ? last : wanted[1]) - first + 1;
  const lines = $("script", gap).textContent.split("\n");
  const start = (gap.dataset.start ?? "").split(" ").map(Number);
  const [index, old, now] = start;

  /** @param {number} begin @param {number} end */
  function rest(begin, end) {
    if (begin === end) return [];
    const copy = /** @type {HTMLElement} */ (gap.cloneNode(true));
    const shifted = start.map((each) => each + begin).join(" ");
    Object.assign(copy.dataset, { at: first + begin, to: first + end - 1, start: shifted });
    $("script", copy).textContent = lines.slice(begin, end).join("\n");
    setText($('[data-show="all"]', copy), t("script.show_lines", { count: end - begin }));
    if (end < lines.length) setText($("code", copy), "");
    for (const arrow of end - begin > STEP ? [] : $$(".icon", copy)) arrow.remove();
    return [copy];
  }

  const chunks = [];
  for (let at = from; at < to; ) {
    const part = Math.floor((index + at) / PART_ROWS);
    const end = Math.min(to, at + CHUNK_ROWS, (part + 1) * PART_ROWS - index);
    // The server has escaped each line.
    const rows = lines.slice(at, end).map((html, n) => {
      const numbers = `<span class="old">${old + at + n}</span><span class="new">${now + at + n}</span>`;
      return `<div class="diff-row context" data-at="${first + at + n}">${numbers}<code>${html}</code></div>`;
    });
    const chunk = element("div", {
      className: "diff-chunk",
      "data-part": String(part),
      innerHTML: rows.join(""),
    });
    chunk.style.setProperty("--rows", String(rows.length));
    chunks.push(chunk);
    at = end;
  }
  const hadFocus = find(":focus", gap)?.dataset.show;
  const [before, after] = [rest(0, from), rest(to, lines.length)];
  gap.replaceWith(...before, ...chunks, ...after);
  const [left] = [...before, ...after];
  if (hadFocus) {
    const row = $(".diff-row", chunks[0]);
    if (!left) row.tabIndex = -1;
    (left ? (find(`[data-show="${hadFocus}"]`, left) ?? $("button", left)) : row).focus({
      preventScroll: true,
    });
  }
  return chunks;
}
