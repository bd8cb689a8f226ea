// What charts and diagrams share: colours, their libraries, and what takes the place of a broken one.
import { element } from "#js/dom.js";
import { t } from "#js/words.js";

/** Far apart from their neighbours, visible on light and on dark, and light enough for black text. */
const PALETTE = [
  "#6f8ff0",
  "#e69a2e",
  "#35b394",
  "#c07fe0",
  "#ea706b",
  "#98a1b3",
  "#b5bd3c",
  "#4cbde3",
  "#f09cc6",
  "#b5865e",
  "#7fd36e",
  "#f2d34f",
];
const GOLDEN_ANGLE = 137.508;

/** The colour of a series or a slice. No two are the same. @param {number} index */
export const seriesColour = (index) => PALETTE[index] ?? `hsl(${(index * GOLDEN_ANGLE) % 360}, 55%, 58%)`;

/** A theme's variable, as it is at an element. @param {Element} at @param {string} name */
export const themed = (at, name) => getComputedStyle(at).getPropertyValue(`--${name}`).trim();

/** @param {Element} block @param {string} reason @param {string} source */
export function showBroken(block, reason, source) {
  block.replaceWith(
    element("div", { className: "broken" }, element("p", {}, reason), element("pre", {}, source)),
  );
}

/** @type {Map<string, Promise<unknown>>} */
const scripts = new Map();

/** Loads one of `static/vendor/`, once. @param {string} name */
export function loadVendor(name) {
  const load = () =>
    new Promise((onload, fail) => {
      const onerror = () => fail(new Error(t("script.unreachable")));
      document.head.append(
        element("script", { src: import.meta.resolve(`../../vendor/${name}`), onload, onerror }),
      );
    });
  if (!scripts.has(name)) scripts.set(name, load());
  return scripts.get(name);
}
