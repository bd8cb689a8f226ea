// Draws a tree of plain data, `Node` in markup/nodes.py. Whoever made it, it can only be text in these elements.
import { element } from "#js/dom.js";

/** @typedef {string | {tag: string, children?: Nodes, look?: string, start?: number}} Part */
/** @typedef {Part[]} Nodes */

const TAGS = new Set([
  ..."p div pre blockquote hr ul ol li dl dt dd table thead tbody tr th td".split(" "),
  ..."span mark code strong em s sup sub kbd br".split(" "),
]);
const LOOKS = new Set([
  ..."prose code heading h1 h2 task-box ticked hint tag".split(" "),
  ..."values default pick written file subject document remark".split(" "),
]);
const MAX_DEPTH = 50;

/** @param {Nodes | undefined} nodes @returns {(Node | string)[]} */
export function draw(nodes, depth = 0) {
  if (!Array.isArray(nodes) || depth > MAX_DEPTH) return [];
  return nodes.map((node) => {
    if (typeof node !== "object" || !node) return String(node ?? "");
    const made = element(/** @type {"span"} */ (TAGS.has(node.tag) ? node.tag : "span"));
    for (const look of String(node.look).split(" ")) if (LOOKS.has(look)) made.classList.add(look);
    if (made.matches("p, li, blockquote, th, td, .written, .pick")) made.dir = "auto";
    if (made instanceof HTMLOListElement) made.start = Number(node.start ?? 1);
    if (made.matches(".document")) made.tabIndex = 0; // It scrolls.
    for (const child of draw(node.children, depth + 1)) made.append(child);
    return made;
  });
}
