// Images, frames, charts and diagrams. Whatever goes wrong stays inside its block.
import { $, $$, element, form, on, t } from "./page.js";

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

/** @param {HTMLImageElement} image */
function checkImage(image) {
  const broken = () =>
    showBroken(
      image.closest(".zoom") ?? image,
      t("script.image_failed"),
      image.getAttribute("src")?.slice(0, 300) ?? "",
    );
  if (image.complete && !image.naturalWidth) image.decode().catch(broken);
  else image.addEventListener("error", broken);
}

/** @param {HTMLIFrameElement} frame */
function tellTheme(frame) {
  const theme = { colorScheme: document.documentElement.dataset.scheme, color: themed("fg") };
  frame.contentWindow?.postMessage(theme, "*");
}

async function draw() {
  for (const frame of $$(".media iframe", form)) tellTheme(frame);
  if ($(".chart", form)) await (await import("./charts.js")).drawCharts();
  if ($(".diagram", form)) await (await import("./diagrams.js")).drawDiagrams();
}

let drawing = draw();
const redraw = () => {
  drawing = drawing.then(draw, draw);
};

for (const image of $$(".media img", form)) checkImage(image);
addEventListener("schemechange", redraw);
on("card", redraw);
addEventListener("message", ({ source, data }) => {
  const frame = $$(".media iframe", form).find((its) => its.contentWindow === source);
  if (!frame) return;
  if (data === "ready") tellTheme(frame);
  else if (typeof data === "number") frame.style.height = `${Math.max(40, Math.min(data + 2, 4000))}px`;
});
