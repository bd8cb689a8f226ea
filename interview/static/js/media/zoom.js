// A click enlarges an image or a diagram.
import { $, closest } from "../dom.js";

/** @param {import("../page.js").Page} page */
export function mount(page) {
  page.form.addEventListener("click", ({ target }) => {
    const picture = closest(".zoom", target)?.firstElementChild;
    if (!picture) return;
    const large = /** @type {HTMLElement} */ (picture.cloneNode(true));
    large.style.maxWidth = "";
    $("#image-dialog div").replaceChildren(large);
    $("#image-dialog", document, HTMLDialogElement).showModal();
  });
}
