// What charts, diagrams and images share.
import { element } from "../dom.js";
import { t } from "../words.js";

/** A theme's variable. @param {string} name */
export const themed = (name) =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/** @param {Element} block @param {string} reason @param {string} source */
export function showBroken(block, reason, source) {
  block.replaceWith(
    element("div", { className: "broken" }, element("p", {}, reason), element("pre", {}, source)),
  );
}

/** @type {Map<string, Promise<unknown>>} */
const scripts = new Map();

/** @param {string} name */
export function loadVendor(name) {
  const load = () =>
    new Promise((onload, fail) => {
      const onerror = () => fail(new Error(t("script.unreachable")));
      document.head.append(element("script", { src: `static/vendor/${name}`, onload, onerror }));
    });
  if (!scripts.has(name)) scripts.set(name, load());
  return scripts.get(name);
}
