// Mermaid diagrams, in the theme's colours.
import { $$, element } from "../dom.js";
import { t } from "../words.js";
import { loadVendor, showBroken, themed } from "./blocks.js";

const VARIABLES = {
  background: "bg-card",
  primaryColor: "bg-selected",
  primaryBorderColor: "accent",
  primaryTextColor: "fg",
  tertiaryColor: "bg-elevated",
  edgeLabelBackground: "bg-card",
  lineColor: "fg-dim",
  textColor: "fg",
  fontFamily: "font-body",
};
const SVG = "http://www.w3.org/2000/svg";
let count = 0;

/** @param {any} mermaid */
function configure(mermaid) {
  const darkMode = document.documentElement.dataset.scheme === "dark";
  const colours = Object.entries(VARIABLES).map(([name, variable]) => [name, themed(variable)]);
  const fixed = {
    startOnLoad: false,
    securityLevel: "strict",
    suppressErrorRendering: true,
    look: "classic",
  };
  try {
    mermaid.initialize({
      ...fixed,
      theme: "base",
      themeVariables: { darkMode, ...Object.fromEntries(colours) },
    });
  } catch {
    // A custom theme's colours may be in a notation that Mermaid can't read.
    mermaid.initialize({ ...fixed, theme: darkMode ? "dark" : "default" });
  }
}

export async function drawDiagrams() {
  for (const block of $$(".diagram")) {
    block.dataset.source ??= block.textContent;
    const { source = "", label = "" } = block.dataset;
    try {
      await loadVendor("mermaid.min.js");
      const { mermaid } = /** @type {any} */ (window);
      configure(mermaid);
      count += 1;
      const { svg } = await mermaid.render(`diagram-${count}`, source);
      const zoom = element("button", {
        type: "button",
        className: "zoom",
        title: label,
        innerHTML: svg,
      });
      zoom.firstElementChild?.prepend(
        Object.assign(document.createElementNS(SVG, "title"), { textContent: label }),
      );
      block.replaceChildren(zoom);
    } catch (error) {
      showBroken(block, t("script.diagram_failed", { reason: /** @type {Error} */ (error).message }), source);
    }
  }
}
