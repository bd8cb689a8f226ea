// The lines of a diagram's source that its picture leaves out. Nothing here touches the page.

const WORD = /[\p{L}\p{N}]+/gu;
const KEYWORDS = new Set(
  `graph flowchart td tb bt lr rl subgraph end direction o x br sequencediagram participant actor as autonumber
  note left right of over activate deactivate loop alt else opt par and critical option break create destroy
  statediagram v2 state classdiagram class namespace erdiagram pie showdata title gantt section journey mindmap
  timeline gitgraph commit branch checkout merge id tag`.split(/\s+/),
);
const LOOKS = /^\s*(?:style|classDef|class|linkStyle)\s+[\w,-]+\s+(?:[\w-]+|(?:[\w-]+:[^,:]+,?)+);?\s*$/;

const wordsOf = (/** @type {string} */ text) => text.toLowerCase().match(WORD) ?? [];

/**
 * Its comments, and each line with a word that is neither drawn, a keyword, nor the name of a shape.
 * @param {string} source @param {string} drawn The picture's text. @param {string} names Its shapes' ids.
 */
export function undrawnLines(source, drawn, names) {
  const text = wordsOf(drawn).join("");
  const known = new Set([...KEYWORDS, ...wordsOf(drawn), ...wordsOf(names)]);
  // A long word may have been broken over two lines.
  const isShown = (/** @type {string} */ word) => known.has(word) || (word.length > 8 && text.includes(word));
  const isDrawn = (/** @type {string} */ line) =>
    !line.includes("%%") && (LOOKS.test(line) || wordsOf(line.replaceAll("\\n", " ")).every(isShown));
  return source
    .split("\n")
    .filter((line) => !isDrawn(line))
    .map((line) => line.trim());
}
