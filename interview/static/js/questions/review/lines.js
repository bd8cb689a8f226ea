// The lines under review, as the page has them. A block is a diff's row, or a document's paragraph, heading,
// table row or line of code. Its `data-at` and `data-to` are its first and last line in the source.
import { $, $$, closest, find } from "#js/dom.js";
import { align } from "#js/questions/review/alignment.js";
import { quoteOf } from "#js/questions/review/entry.js";
import { edge } from "#js/questions/review/marks.js";

/** @import { Located, Place, Side } from "#js/questions/review/entry.js" */
/** @typedef {{file: string | null, first: number, source: string[]}} DocumentData */
/** @typedef {{node: Node, offset: number, length: number, row: number, column: number}} Character */

export const NUMBER = "[data-at] :is(.old, .new)";
const NOT_TEXT = ".old, .new, .task-box, .aside, .picture, .review-comments, .diagram, #copied";

export const firstRow = (/** @type {HTMLElement} */ block) => Number(block.dataset.at);
const lastRow = (/** @type {HTMLElement} */ block) => Number(block.dataset.to ?? block.dataset.at);

/** Whether it is a line of that side's file. With no side, of either. @param {Element} block @param {Side} [side] */
export function isOn(block, side) {
  return !block.matches(
    `.hunk, .no_newline${{ old: ", .added, .rendered *", new: ", .removed", "": "" }[side ?? ""]}`,
  );
}

export class Lines {
  /** @type {HTMLElement[] | undefined} */
  #blocks;

  /**
   * @param {HTMLElement} root @param {boolean} hasSides @param {DocumentData | undefined} document
   * @param {(place: Place) => HTMLElement[]} rowsOf Those of a diff, even where they aren't shown.
   */
  constructor(root, hasSides, document, rowsOf) {
    this.root = root;
    this.hasSides = hasSides;
    this.rowsOf = rowsOf;
    this.document = document;
  }

  /** Found on first use, since there may be tens of thousands. */
  get blocks() {
    this.#blocks ??= $$("[data-at]", this.root);
    return this.#blocks;
  }

  /** Call it when other elements have come to show the lines. */
  forgetBlocks() {
    this.#blocks = undefined;
  }

  /** The index of the first block of which this holds, as it does of all later ones. @param {(block: HTMLElement) => boolean} holds */
  search(holds) {
    let [low, high] = [0, this.blocks.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (holds(this.blocks[middle])) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** The index of the block that has this line, or else of the next. @param {number} row */
  indexOf(row) {
    return this.search((block) => lastRow(block) >= row);
  }

  /** @param {Place} place */
  blocksOf({ rows = [0, 0], side }) {
    const end = this.search((block) => firstRow(block) > rows[1]);
    const start = this.indexOf(rows[0]);
    // A line that a document doesn't draw, such as a blank one, goes with the block before it.
    if (this.document && start >= end) return this.blocks.slice(Math.max(0, end - 1), Math.max(1, end));
    return this.blocks.slice(start, end).filter((block) => isOn(block, side));
  }

  /**
   * Whole lines from one block towards another. They stay in one hunk and on one side, as a quote must.
   * @param {HTMLElement} from @param {HTMLElement} to @param {Side} [wished] @returns {Place | undefined}
   */
  between(from, to, wished) {
    const [start, end] = [this.indexOf(firstRow(from)), this.indexOf(firstRow(to))];
    const [step, file] = [Math.sign(end - start) || 1, closest(".diff-file", from)];
    /** @type {HTMLElement[]} */
    const spanned = [];
    for (let at = start; at !== end + step; at += step) {
      const block = this.blocks[at];
      if (block.matches(".hunk") || (file && !file.contains(block))) break;
      spanned.push(block);
    }
    if (step < 0) spanned.reverse();
    const has = (/** @type {string} */ kind) => spanned.some((block) => block.matches(kind));
    const likely = has(".removed") && !has(".added") ? "old" : "new";
    const possible = wished && spanned.some((block) => isOn(block, wished)) ? wished : likely;
    const side = this.hasSides && !file?.matches(".message") ? possible : undefined;
    const kept = spanned.filter((block) => isOn(block, side));
    if (!kept.length) return undefined;
    return { rows: [firstRow(kept[0]), lastRow(kept[kept.length - 1])], ...(side && { side }) };
  }

  /** What is selected in the page, if that is some of these lines. @returns {Place | undefined} */
  selected() {
    const selection = getSelection();
    const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
    if (!range || range.collapsed || !range.intersectsNode(this.root)) return undefined;
    if (closest(".review-comments", elementOf(range.commonAncestorContainer))) return undefined;
    const start = this.search((block) => range.comparePoint(block, block.childNodes.length) >= 0);
    const end = this.search((block) => range.comparePoint(block, 0) > 0);
    // Side by side, the selection keeps to the side where it began.
    const side = /** @type {Side | undefined} */ (this.root.dataset.selecting);
    const within = (/** @type {HTMLElement} */ block, /** @type {Side | undefined} */ on) =>
      this.characters(block, on)?.filter(({ node, offset, length }) =>
        node instanceof Element
          ? range.intersectsNode(node)
          : range.isPointInRange(node, offset) && range.isPointInRange(node, offset + length),
      );
    // A triple click ends at the start of the next block, of which it takes nothing.
    const takes = (/** @type {HTMLElement} */ block) =>
      isOn(block, side) && within(block, side)?.length !== 0;
    const touched = this.blocks.slice(start, end);
    const [from, to] = [touched.find(takes), touched.findLast(takes)];
    const whole = from && to && this.between(from, to, side);
    if (!whole?.rows) return undefined;
    const blocks = this.blocksOf(whole);
    const [head, tail] = [blocks[0], blocks[blocks.length - 1]];
    const [first, last] = [within(head, side)?.at(0), within(tail, side)?.at(-1)];
    if (!first || !last) return whole;
    if (head.matches(".diff-row"))
      return { ...whole, rows: [first.row, last.row], columns: [first.column, last.column + 1] };
    /** @type {string[]} */
    const source = [];
    for (const [row, text] of [...this.sourceOf(head), ...this.sourceOf(tail)]) source[row - 1] = text;
    const left = edge(first, last, this.characters(head) ?? [], source, 0);
    const right = edge(last, first, this.characters(tail) ?? [], source, 1);
    return { ...whole, rows: [left.row, right.row], columns: [left.column, right.column] };
  }

  /** A selection's text in the page. @param {Place} place */
  rangesOf(place) {
    const { rows = [0, 0], columns, side } = place;
    if (!columns) return [];
    return this.blocksOf(place).flatMap((block) => {
      const inside = (this.characters(block, side) ?? []).filter(
        ({ row, column }) =>
          (row > rows[0] || (row === rows[0] && column >= columns[0])) &&
          (row < rows[1] || (row === rows[1] && column < columns[1])),
      );
      const [first, last] = [inside.at(0), inside.at(-1)];
      if (!first || !last) return [];
      const range = new Range();
      range.setStart(first.node, first.offset);
      range.setEnd(last.node, last.offset + last.length);
      return [range];
    });
  }

  /**
   * A block's characters, each with its place in the source. None for a diagram, or where they can't be told.
   * @param {HTMLElement} block @param {Side} [side] @returns {Character[] | undefined}
   */
  characters(block, side) {
    const row = firstRow(block);
    if (block.matches(".diff-row")) {
      const code = (side === "old" && find(":scope > .twin", block)) || $(":scope > code", block);
      return charactersIn(code).map((each, column) => ({ ...each, row, column }));
    }
    if (block.matches(".figure")) return undefined;
    const shown = charactersIn(block).filter(({ text }) => text.trim());
    const texts = shown.map(({ text }) => text);
    const source = [...this.sourceOf(block)];
    const places = align(
      texts,
      source.map(([, text]) => text),
    );
    return places?.map(({ line, column }, at) => ({ ...shown[at], row: source[line][0], column }));
  }

  /** A rendered block's lines, by their rows. @param {HTMLElement} block @returns {Map<number, string>} */
  sourceOf(block) {
    const [first, last] = [firstRow(block), lastRow(block)];
    if (this.document)
      return new Map(this.document.source.slice(first - 1, last).map((text, at) => [first + at, text]));
    const rows = this.rowsOf({ rows: [first, last], side: "new" });
    return new Map(rows.map((row) => [firstRow(row), $(":scope > code", row).textContent]));
  }

  /** @param {Place} place @returns {Located} */
  locate(place) {
    const { rows = [0, 0], side, columns } = place;
    if (this.document) {
      const { file, first, source } = this.document;
      const quote = quoteOf(source.slice(rows[0] - 1, rows[1]), columns);
      return { file: file ?? undefined, lines: [rows[0] + first - 1, rows[1] + first - 1], quote };
    }
    const blocks = this.rowsOf(place);
    const number = (/** @type {HTMLElement | undefined} */ block) =>
      Number(block && find(`:scope > .${side ?? "new"}`, block)?.textContent);
    const [first, last] = [number(blocks.at(0)), number(blocks.at(-1))];
    const texts = blocks.map((block) => $(":scope > code", block).textContent);
    return {
      side,
      lines: first && last ? [first, last] : undefined,
      quote: quoteOf(texts, columns),
    };
  }
}

/** @param {Node} node */
const elementOf = (node) => (node instanceof Element ? node : node.parentElement);

/** @param {HTMLElement} root */
function charactersIn(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  const found = [];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node.parentElement?.closest(`${NOT_TEXT}, [data-typed]`)) continue;
    if (node instanceof Element) {
      // An entity or a formula is selected whole, and stands for all that was typed.
      const whole = { node, offset: 0, length: node.childNodes.length };
      for (const text of node.getAttribute("data-typed") ?? "") found.push({ ...whole, text });
      continue;
    }
    let offset = 0;
    for (const text of node.textContent ?? "") {
      found.push({ node, offset, length: text.length, text });
      offset += text.length;
    }
  }
  return found;
}
