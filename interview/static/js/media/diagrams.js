// Mermaid diagrams, never so small that their labels can't be read.
import { element } from "#js/dom.js";
import { loadVendor, seriesColour, showBroken, themed } from "#js/media/blocks.js";
import { undrawnLines } from "#js/media/undrawn.js";
import { t } from "#js/words.js";

const VARIABLES = {
  background: "bg-card",
  primaryColor: "bg-selected",
  primaryBorderColor: "accent",
  primaryTextColor: "fg",
  tertiaryColor: "bg-elevated",
  edgeLabelBackground: "bg-card",
  sequenceNumberColor: "bg-card",
  lineColor: "fg-dim",
  textColor: "fg",
  fontFamily: "font-body",
};
/** The kinds that those variables colour whole. The others keep Mermaid's colours, on a light backing. */
const THEMED_KIND = /^\s*(?:%%.*\r?\n\s*)*(?:graph|flowchart|sequenceDiagram|stateDiagram|classDiagram)/;
const OWN_COLOUR = /(?:^|;)[ \t]*(?:style|classDef|linkStyle|rect|box)\s|%%\{/m;
/** What may be an address, however it is spelt. */
const MAY_FETCH = /https?:|\/\/|\\[^n]|[&#]#?\w+;|<(?!br)[a-z]/i;
const SVG = "http://www.w3.org/2000/svg";
// Sizes in pixels.
const MIN_LABEL = 12;
const CARD_WIDTH = 680;

let count = 0;
/** Mermaid's configuration is global, so diagrams take turns. @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @param {any} mermaid @param {Element} block @param {boolean} themedKind */
function configure(mermaid, block, themedKind) {
  const darkMode = document.documentElement.dataset.scheme === "dark" && !block.matches(".paper");
  const colours = Object.entries(VARIABLES).map(([name, variable]) => [name, themed(block, variable)]);
  const slices = Array.from({ length: 12 }, (_, index) => [`pie${index + 1}`, seriesColour(index)]);
  const fixed = {
    startOnLoad: false,
    securityLevel: "strict",
    suppressErrorRendering: true,
    look: "classic",
    themeCSS: ".sequenceNumber { font-size: 15px; font-weight: 700 }",
    flowchart: { minNodeWidth: 60 },
    gantt: { useWidth: CARD_WIDTH }, // Or it is as wide as the window.
  };
  const pie = {
    pieOpacity: 1,
    pieStrokeColor: "#fff",
    pieOuterStrokeColor: "#fff",
    pieSectionTextColor: "#000",
  };
  const variables = themedKind
    ? { darkMode, ...Object.fromEntries(colours) }
    : { ...pie, ...Object.fromEntries(slices), fontFamily: themed(block, "font-body") };
  try {
    mermaid.initialize({ ...fixed, theme: themedKind ? "base" : "default", themeVariables: variables });
  } catch {
    // A custom theme's colours may be in a notation that Mermaid can't read.
    mermaid.initialize({ ...fixed, theme: darkMode ? "dark" : "default" });
  }
}

/** It shrinks to fit until its smallest label is `MIN_LABEL`, and then scrolls. @param {SVGSVGElement} svg @param {Element} block */
function setSize(svg, block) {
  const labels = [...svg.querySelectorAll("text, tspan, foreignObject *")].filter((label) =>
    [...label.childNodes].some((node) => node instanceof Text && node.data.trim()),
  );
  const sizes = labels.map((label) => Number.parseFloat(getComputedStyle(label).fontSize) || MIN_LABEL);
  const least = MIN_LABEL / Math.min(16, ...sizes);
  const { width, height } = svg.viewBox.baseVal;
  if (!width) return;
  svg.removeAttribute("height");
  Object.assign(svg.style, {
    width: "100%",
    minWidth: `${width * least}px`,
    maxWidth: `${width * Math.max(1, least)}px`,
    maxHeight: `max(${height * least}px, var(--max-height, 32rem))`,
  });
  block.classList.toggle("wide", width * least > CARD_WIDTH);
}

/** Under the picture, what it leaves out of its source. @param {SVGSVGElement} svg @param {string} source */
function undrawn(svg, source) {
  const labels = [...svg.querySelectorAll("text, tspan, foreignObject, foreignObject *")];
  const drawn = labels.flatMap((label) => [...label.childNodes].map((node) => node.textContent));
  const names = [...svg.querySelectorAll("[id], [data-id], [name]")].flatMap((shape) =>
    ["id", "data-id", "name"].map((name) => shape.getAttribute(name)),
  );
  const lines = undrawnLines(source, drawn.join(" "), names.join(" "));
  const title = element("p", { className: "code-title" }, t("script.undrawn"));
  return lines.length
    ? [element("div", { className: "code undrawn" }, title, element("pre", {}, lines.join("\n")))]
    : [];
}

/** One that is wider than its box opens on its first shape. @param {SVGSVGElement} svg @param {HTMLElement} block */
function showRoot(svg, block) {
  const boxes = [...svg.querySelectorAll(".node")].map((node) => node.getBoundingClientRect());
  if (!boxes.length) return;
  const [root] = boxes;
  block.scrollLeft += root.x + root.width / 2 - block.getBoundingClientRect().x - block.clientWidth / 2;
}

/** @param {HTMLElement} block */
async function draw(block) {
  block.dataset.source ??= block.textContent ?? "";
  const { source, label = t("script.diagram") } = block.dataset;
  // The page's policy lets in the hosts of its remote images, and a diagram would fetch from them unasked.
  if (block.querySelector(".control") || (document.querySelector(".remote") && MAY_FETCH.test(source)))
    return;
  try {
    await loadVendor("mermaid.min.js");
    const { mermaid } = /** @type {any} */ (window);
    const themedKind = THEMED_KIND.test(source);
    block.classList.toggle("paper", !themedKind || OWN_COLOUR.test(source));
    configure(mermaid, block, themedKind);
    count += 1;
    const { svg } = await mermaid.render(`diagram-${count}`, source);
    const zoom = element("button", { type: "button", className: "zoom", title: t("script.enlarge") });
    zoom.innerHTML = svg;
    block.replaceChildren(zoom);
    const picture = /** @type {SVGSVGElement} */ (zoom.firstElementChild);
    picture.prepend(Object.assign(document.createElementNS(SVG, "title"), { textContent: label }));
    setSize(picture, block);
    showRoot(picture, block);
    if (!block.nextElementSibling?.matches(".undrawn")) block.after(...undrawn(picture, source));
  } catch (error) {
    showBroken(block, t("script.diagram_failed", { reason: /** @type {Error} */ (error).message }), source);
  }
}

/** Draws it, or draws it again. @param {HTMLElement} block */
export function drawDiagram(block) {
  queue = queue.then(() => draw(block));
  return queue;
}
