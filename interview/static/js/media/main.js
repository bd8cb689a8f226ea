// Images, frames, charts and diagrams. Whatever goes wrong stays inside its block.
import { closest, find } from "#js/dom.js";
import { showBroken } from "#js/media/blocks.js";
import { drawChart } from "#js/media/charts.js";
import { drawDiagram } from "#js/media/diagrams.js";
import { mountFrame } from "#js/media/frames.js";
import { enlarge } from "#js/media/viewer.js";
import { t } from "#js/words.js";

/** @param {import("#js/page.js").Page} page */
export function mount(page) {
  /** @param {import("#js/question.js").Question} question */
  const mountCard = ({ card, signal }) => find(".media, .diagram", card) && mountMedia(card, signal);
  for (const question of page.questions.values()) mountCard(question);
  page.on("card", ({ question }) => mountCard(question));
  const lede = find(".lede");
  if (lede) mountMedia(lede, new AbortController().signal);
}

/**
 * Brings the media inside an element to life.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal Tears it all down.
 */
export function mountMedia(root, signal) {
  for (const image of root.querySelectorAll("img")) if (image.closest(".media")) watchImage(image, signal);
  for (const frame of root.querySelectorAll("iframe")) mountFrame(frame, signal);
  /** @param {MouseEvent} click */
  const enlargeClicked = ({ target }) => {
    const opener = closest(":is(.media, .diagram) > .zoom", target);
    if (opener) enlarge(opener);
  };
  root.addEventListener("click", enlargeClicked, { signal });

  const draw = async () => {
    for (const block of root.querySelectorAll("div.chart, div.diagram")) {
      if (signal.aborted || !(block instanceof HTMLElement)) return;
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
  const source = image.getAttribute("src")?.slice(0, 300) ?? "";
  const broken = () => showBroken(image.closest(".zoom") ?? image, t("script.image_failed"), source);
  if (image.complete && !image.naturalWidth) image.decode().catch(broken);
  else image.addEventListener("error", broken, { signal });
}
