// Chart.js charts, in the theme's colours.
import { $, $$ } from "../dom.js";
import { t } from "../words.js";
import { loadVendor, showBroken, themed } from "./blocks.js";

// After the theme's accent. They stand out on light and on dark.
const PALETTE = ["#d98a1f", "#2a9d84", "#b065d6", "#dd5f5a", "#838c9e"];
const ROUND = ["pie", "doughnut", "polarArea"];

/** Gives colours to the data sets that the author left without. @param {any} config */
function colour(config) {
  const palette = [themed("accent"), ...PALETTE];
  for (const [index, set] of (config.data?.datasets ?? []).entries()) {
    if (set.backgroundColor || set.borderColor) continue;
    const type = set.type ?? config.type;
    const own = palette[index % palette.length];
    const round = ROUND.includes(type);
    const covers = type === "radar" || set.fill;
    set.backgroundColor = round ? palette : covers ? themed("focus-ring") : own;
    set.borderColor = round ? themed("bg-card") : own;
  }
}

export async function drawCharts() {
  for (const block of $$(".chart")) {
    const config = JSON.parse(block.dataset.chart ?? "");
    const source = JSON.stringify(config, null, 2);
    try {
      await loadVendor("chart.umd.min.js");
      const { Chart } = /** @type {any} */ (window);
      Object.assign(Chart.defaults, { color: themed("fg-muted"), borderColor: themed("border-muted") });
      Chart.defaults.font.family = themed("font-body");
      Chart.defaults.scales.radialLinear.ticks.showLabelBackdrop = false;
      Chart.getChart($("canvas", block))?.destroy();
      colour(config);
      const options = { ...config.options, responsive: true, maintainAspectRatio: false, animation: false };
      new Chart($("canvas", block), { ...config, options });
    } catch (error) {
      showBroken(block, t("script.chart_failed", { reason: /** @type {Error} */ (error).message }), source);
    }
  }
}
