// Images, frames, charts, diagrams, formulas and what scrolls. Whatever goes wrong stays inside its block.
import { $$, closest, find } from "#js/dom.js";
import { showBroken } from "#js/media/blocks.js";
import { drawChart } from "#js/media/charts.js";
import { drawDiagram } from "#js/media/diagrams.js";
import { mountFrame } from "#js/media/frames.js";
import { watchHeldScripts } from "#js/media/held-scripts.js";
import { drawMath } from "#js/media/math.js";
import { mountRemote } from "#js/media/remote.js";
import { mountPreview } from "#js/media/source.js";
import { enlarge } from "#js/media/viewer.js";
import { t } from "#js/words.js";

/** @param {import("#js/page.js").Page} page */
export function mount(page) {
  /** @param {import("#js/question.js").Question} question */
  const mountCard = ({ card, signal }) =>
    find(".media, .diagram, .math, .picture, .preview", card) && mountMedia(card, signal);
  for (const question of page.questions.values()) mountCard(question);
  page.on("card", ({ question }) => mountCard(question));
  const lede = find(".lede");
  if (lede) mountMedia(lede, new AbortController().signal);
  document.addEventListener("keydown", keepScrollKeys, { capture: true });
  watchHeldScripts();
}

/** In a box that scrolls, the arrows are the browser's, and not the form's. @param {KeyboardEvent} event */
function keepScrollKeys(event) {
  const box = closest(".table, .chart, .diagram, .drawing, div.math", event.target);
  if (!box || closest(".review-comments", event.target)) return;
  const across = ["ArrowLeft", "ArrowRight"].includes(event.key) && box.scrollWidth > box.clientWidth;
  const down = ["ArrowUp", "ArrowDown"].includes(event.key) && box.scrollHeight > box.clientHeight + 1;
  if (across || down) event.stopPropagation();
}

/**
 * Brings the media inside an element to life.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal Tears it all down.
 */
export function mountMedia(root, signal) {
  for (const link of $$("a.remote", root, HTMLAnchorElement)) mountRemote(link);
  for (const image of $$(":is(.media, .picture) img", root, HTMLImageElement)) watchImage(image, signal);
  drawMath($$(".math", root)).catch(() => {}); // Without its library, a formula stays as it was typed.
  for (const frame of $$(".frame > iframe", root, HTMLIFrameElement)) mountFrame(frame, signal);
  /** @param {MouseEvent} click */
  const enlargeClicked = ({ target }) => {
    const opener = closest(":is(.media, .diagram) > .zoom", target);
    if (opener) enlarge(opener);
  };
  root.addEventListener("click", enlargeClicked, { signal });

  for (const preview of $$(".preview[data-source]", root)) mountPreview(preview);
  const blocks = $$("div.chart, div.diagram", root);
  const draw = async () => {
    for (const block of blocks) {
      if (signal.aborted) return;
      await (block.matches(".chart") ? drawChart : drawDiagram)(block, signal);
    }
  };
  let drawing = draw();
  const redraw = () => {
    drawing = drawing.then(draw, draw);
  };
  addEventListener("schemechange", redraw, { signal });
}

/** @param {HTMLImageElement} image @param {AbortSignal} signal */
function watchImage(image, signal) {
  const source = () => image.getAttribute("src")?.slice(0, 300) ?? "";
  const broken = () => showBroken(image.closest(".zoom") ?? image, t("script.image_failed"), source());
  if (source() && image.complete && !image.naturalWidth) image.decode().catch(broken);
  else image.addEventListener("error", broken, { signal });
}
