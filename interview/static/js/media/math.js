// Formulas, as the browser's own MathML. One that can't be drawn whole stays as it was typed.
import { element } from "#js/dom.js";
import { loadVendor } from "#js/media/blocks.js";

/** A comment, or a command that drops, covers or redefines text. */
const CAN_HIDE =
  /(?<!\\)%|\\(?:[hv]?phantom|\w*colou?r\w*|\w*lap|smash|m?kern|[hm]s(?:pace|kip)|raise\w*|lower|rule|[egx]?def|\w*let|\w*command|Declare\w*|label|(?:eq)?ref|mathchoice|toggle|\w*tip|TextOrMath)\b|\\!\s*\\!/;

/** @param {HTMLElement[]} blocks */
export async function drawMath(blocks) {
  if (!blocks.length) return;
  const href = import.meta.resolve("../../vendor/temml.css");
  if (!document.querySelector(`link[href="${href}"]`))
    document.head.append(element("link", { rel: "stylesheet", href }));
  await loadVendor("temml.min.js");
  const { temml } = /** @type {any} */ (window);
  for (const block of blocks) {
    const typed = block.textContent;
    if (CAN_HIDE.test(typed) || block.querySelector(".control")) continue;
    const isBlock = block instanceof HTMLDivElement;
    const drawn = element("span");
    try {
      const source = isBlock ? typed : typed.replace(/^\$[$`]?|[$`]?\$$/g, "");
      temml.render(source, drawn, { displayMode: isBlock, throwOnError: true });
    } catch {
      continue;
    }
    block.replaceChildren(...drawn.childNodes);
    block.title = typed;
    if (isBlock) block.tabIndex = 0; // It may scroll.
  }
}
