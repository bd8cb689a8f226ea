// Finds the characters of a rendered markdown block in its source. Nothing here touches the page.

const MARKERS = /^(?:\s*(?:>|(?:[-*+]|\d+[.)]|#+|\[\^[^\]]+\]:|\[[ xX]\])(?=\s)))+/;
const TARGET = String.raw`\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])`;
const TAG = "</?(?:br ?/?|img [^<>]*|details(?: open)?|summary|kbd|su[bp]|[bi]|strong|em|code|ins|del)>";
const NOT_SHOWN = new RegExp(String.raw`!\[[^\]]*${TARGET}|${TARGET}|${TAG}`, "g");
const blanked = (/** @type {string} */ text) => text.replace(/./gu, " ");

/** @param {string[]} characters @param {string[]} lines */
function match(characters, lines) {
  const source = lines.flatMap((text, line) =>
    [...text].map((character, column) => ({ character, line, column })),
  );
  let next = 0;
  const found = characters.map((wanted) => {
    while (next < source.length && source[next].character !== wanted) next += 1;
    next += 1;
    return source[next - 1];
  });
  return next > source.length ? undefined : found;
}

/**
 * Rendering only leaves characters out, so each is the next of its kind. List markers, links' targets, pictures
 * and tags are passed over, unless they turn out to be text.
 * @param {string[]} characters The block's, without white space. @param {string[]} lines
 * @returns {{line: number, column: number}[] | undefined} For each character, counted from 0.
 */
export function align(characters, lines) {
  const unmarked = lines.map((line) => line.replace(MARKERS, blanked));
  const unlinked = unmarked.map((line) => line.replace(NOT_SHOWN, blanked));
  return match(characters, unlinked) ?? match(characters, unmarked) ?? match(characters, lines);
}
