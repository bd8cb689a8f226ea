// A click enlarges an image or a diagram.
import { $, form } from "./page.js";

form.addEventListener("click", (/** @type {{target: Element}} */ { target }) => {
  const picture = target.closest(".zoom")?.firstElementChild;
  if (!picture) return;
  const large = /** @type {HTMLElement} */ (picture.cloneNode(true));
  large.style.maxWidth = "";
  $("#image-dialog div").replaceChildren(large);
  $("#image-dialog").showModal();
});
