// Images, frames, charts and diagrams. Whatever goes wrong stays inside its block.
import { $$, find } from "../dom.js";
import { t } from "../words.js";
import { showBroken, themed } from "./blocks.js";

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
  for (const frame of $$(".media iframe", document, HTMLIFrameElement)) tellTheme(frame);
  if (find(".chart")) await (await import("./charts.js")).drawCharts();
  if (find(".diagram")) await (await import("./diagrams.js")).drawDiagrams();
}

/** @param {import("../page.js").Page} page */
export function mount(page) {
  let drawing = draw();
  const redraw = () => {
    drawing = drawing.then(draw, draw);
  };

  for (const image of $$(".media img", document, HTMLImageElement)) checkImage(image);
  addEventListener("schemechange", redraw);
  page.on("card", redraw);
  addEventListener("message", ({ source, data }) => {
    const frame = $$(".media iframe", document, HTMLIFrameElement).find(
      (its) => its.contentWindow === source,
    );
    if (!frame) return;
    if (data === "ready") tellTheme(frame);
    else if (typeof data === "number") frame.style.height = `${Math.max(40, Math.min(data + 2, 4000))}px`;
  });
}
