// A selection that crosses the edge of bold text, code or a link takes all of it, so that its quote has both marks.

/** @import { Character } from "#js/questions/review/lines.js" */

/** By element, the mark that ends where its text starts, and the mark that starts where its text ends. @type {Record<string, RegExp[]>} */
const MARKS = {
  strong: [/(\*\*|__|<\w+>)$/, /^(\*\*|__|<\/\w+>)/],
  em: [/([*_]|<\w+>)$/, /^([*_]|<\/\w+>)/],
  s: [/~~$/, /^~~/],
  code: [/(`+ ?|<\w+>)$/, /^( ?`+|<\/\w+>)/],
  link: [/[[<]$/, /^(>|\](\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])?)/],
  tag: [/<\w+>$/, /^<\/\w+>/],
};
const MARKED = "strong, em, s, :not(pre) > code, a, .chip, kbd, sub, sup, b, i, ins, del";

/** From the inside out. @param {Node} node */
function marksAround(node) {
  const found = [];
  for (let at = node.parentElement?.closest(MARKED); at; at = at.parentElement?.closest(MARKED))
    found.push(at);
  return found;
}

/**
 * Where one end of a selection lies in the source.
 * @param {Character} end @param {Character} other @param {Character[]} block The characters of `end`'s block.
 * @param {string[]} source @param {0 | 1} side 0 for its start.
 * @returns {{row: number, column: number}}
 */
export function edge(end, other, block, source, side) {
  const crossed = marksAround(end.node).findLast((each) => !each.contains(other.node));
  if (!crossed) return { row: end.row, column: end.column + side };
  const { node, row, column } = block.filter((each) => crossed.contains(each.node)).at(-side) ?? end;
  const line = [...source[row - 1]];
  let at = column + side;
  for (const each of marksAround(node).filter((inner) => crossed.contains(inner))) {
    const mark = (MARKS[each.matches("a, .chip") ? "link" : each.localName] ?? MARKS.tag)[side];
    const found = mark.exec((side ? line.slice(at) : line.slice(0, at)).join(""))?.[0] ?? "";
    at += [...found].length * (side ? 1 : -1);
  }
  return { row, column: at };
}
