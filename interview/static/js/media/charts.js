// Chart.js charts: in the theme's colours, and large enough for every bar's label.

import { loadVendor, seriesColour, showBroken, themed } from "#js/media/blocks.js";
import { t } from "#js/words.js";

/**
 * The parts of the author's configuration that are read here.
 * @typedef {{type?: string, label?: unknown, data?: unknown, fill?: unknown, backgroundColor?: unknown, borderColor?: unknown}} DataSet
 * @typedef {{type?: string, ticks?: object}} Scale
 * @typedef {{indexAxis?: string, scales?: Record<string, Scale>, plugins?: object}} Options
 * @typedef {{type: string, data?: {labels?: unknown[], datasets?: DataSet[]}, options?: Options}} Config
 */

const ROUND = ["pie", "doughnut", "polarArea"];
const OWN_COLOUR = /[cC]olor":/;
// Sizes in pixels.
const PLOT = 240;
const ROUND_PLOT = 300;
const BAR = 22;
const AXIS = 70;
const MAX_LABEL = 400;
/** In a narrower window, a chart is lower in proportion. */
const FULL_SIZE_FROM = 500;
/** More would make a canvas larger than browsers allow. */
const MAX_LABELLED_BARS = 300;

/** Gives colours to the data sets that the author left without. @param {Config} config @param {Element} block */
function addColours(config, block) {
  for (const [index, set] of (config.data?.datasets ?? []).entries()) {
    const type = set.type ?? config.type;
    if (ROUND.includes(type)) {
      set.backgroundColor ??= Array.isArray(set.data) ? set.data.map((_, at) => seriesColour(at)) : undefined;
      set.borderColor ??= themed(block, "bg-card");
    } else if (!set.backgroundColor && !set.borderColor) {
      const colour = index ? seriesColour(index) : themed(block, "accent");
      const covers = type === "radar" || set.fill;
      const { Chart } = /** @type {any} */ (window);
      const faint = Chart.helpers.color(colour).alpha(0.2).rgbString() ?? "transparent";
      Object.assign(set, { borderColor: colour, backgroundColor: covers ? faint : colour });
    }
  }
}

/** Chart.js would call a data set with no label "undefined". @param {Config} config */
function hideEmptyLegend(config) {
  const sets = config.data?.datasets ?? [];
  for (const set of sets) set.label ??= "";
  if (ROUND.includes(config.type) || sets.some((set) => set.label)) return;
  const { plugins } = config.options ?? {};
  config.options = { ...config.options, plugins: { ...plugins, legend: { display: false } } };
}

/** The names along the axis, which the points may carry themselves. @param {Config} config @param {string} axis */
function labelsOf({ data }, axis) {
  if (data?.labels?.length) return data.labels;
  const points = (data?.datasets ?? []).flatMap(({ data: its }) =>
    Array.isArray(its) ? its.map((point) => point?.[axis]) : Object.keys(its ?? {}),
  );
  return [...new Set(points)].filter((label) => typeof label === "string");
}

/**
 * Has every bar labelled. Returns the least size for that, and a height that looks right.
 * @param {Config} config @param {HTMLCanvasElement} canvas @param {string} font
 * @returns {{minWidth?: number, minHeight?: number, height: number}}
 */
function makeRoom(config, canvas, font) {
  const axis = config.options?.indexAxis === "y" ? "y" : "x";
  const labels = labelsOf(config, axis);
  const sets = config.data?.datasets ?? [];
  if (ROUND.includes(config.type)) return { height: ROUND_PLOT + labels.length * 5 };
  const hasBars = sets.some((set) => (set.type ?? config.type) === "bar");
  const context = canvas.getContext("2d");
  if (!hasBars || !context || labels.length > MAX_LABELLED_BARS) return { height: PLOT };

  const scale = config.options?.scales?.[axis];
  const scales = {
    ...config.options?.scales,
    [axis]: { ...scale, ticks: { autoSkip: false, ...scale?.ticks } },
  };
  config.options = { ...config.options, scales };
  context.font = `12px ${font}`;
  const widths = labels.flat().map((line) => context.measureText(String(line)).width);
  const label = Math.min(MAX_LABEL, Math.max(0, ...widths));
  const length = labels.length * Math.max(BAR, Math.min(sets.length, 5) * 8) + AXIS;
  // Chart.js cuts off an axis that takes more than half of the chart.
  if (axis === "y") return { minWidth: 2 * label + AXIS, minHeight: length, height: PLOT };
  return { minWidth: length + label / 2, minHeight: 1.6 * label + AXIS, height: PLOT + label / 2 };
}

/** Draws it, or draws it again. @param {HTMLElement} block @param {AbortSignal} signal */
export async function drawChart(block, signal) {
  const source = block.dataset.chart ?? "";
  try {
    await loadVendor("chart.umd.min.js");
    const { Chart } = /** @type {any} */ (window);
    const canvas = block.querySelector("canvas");
    if (!canvas?.parentElement || signal.aborted) return;
    const drawn = Chart.getChart(canvas);
    if (drawn) drawn.destroy();
    else signal.addEventListener("abort", () => Chart.getChart(canvas)?.destroy());

    /** @type {Config} */
    const config = JSON.parse(source);
    block.classList.toggle("paper", OWN_COLOUR.test(source));
    Chart.defaults.font.family = themed(block, "font-body");
    Chart.defaults.plugins.legend.labels.boxWidth = 14;
    Chart.defaults.scales.radialLinear.ticks.showLabelBackdrop = false;
    addColours(config, block);
    hideEmptyLegend(config);
    const { minWidth = 0, minHeight = 0, height } = makeRoom(config, canvas, Chart.defaults.font.family);
    Object.assign(canvas.parentElement.style, {
      minWidth: `${minWidth}px`,
      minHeight: `${minHeight}px`,
      height: `var(--max-height, min(${height}px, ${(100 * height) / FULL_SIZE_FROM}vw))`,
    });
    const fixed = { responsive: true, maintainAspectRatio: false, animation: false };
    const plugins = [themePlugin(block)];
    new Chart(canvas, { ...config, plugins, options: { ...config.options, ...fixed } });
  } catch (error) {
    const reason = t("script.chart_failed", { reason: /** @type {Error} */ (error).message });
    showBroken(block, reason, JSON.stringify(JSON.parse(source), null, 2));
  }
}

/** The default colours are global, and a page may have charts on light and on dark. @param {Element} block */
function themePlugin(block) {
  const { Chart } = /** @type {any} */ (window);
  const colours = { color: themed(block, "fg-muted"), borderColor: themed(block, "border-muted") };
  const apply = () => {
    Object.assign(Chart.defaults, colours);
  };
  apply();
  return { id: "theme", resize: apply, beforeEvent: apply, beforeUpdate: apply, beforeDraw: apply };
}
