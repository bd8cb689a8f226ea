// An image on another host is fetched only when the person asks, since its address can carry data out.
import { closest, element } from "#js/dom.js";
import { t } from "#js/words.js";

/** Puts a button in place of the link. The image is, or is in, the link's next sibling. @param {HTMLAnchorElement} link */
export function mountRemote(link) {
  const holder = link.nextElementSibling;
  const image = holder instanceof HTMLImageElement ? holder : holder?.querySelector("img");
  if (!(holder instanceof HTMLElement) || !image) return;
  const load = element(
    "button",
    { type: "button", className: "remote", title: link.title },
    t("script.load_image", { host: link.textContent }),
  );
  load.addEventListener("click", () => {
    image.src = link.href;
    holder.hidden = false;
    (holder.tabIndex < 0 ? closest("[tabindex]", load) : holder)?.focus({ preventScroll: true });
    load.hidden = true;
  });
  link.replaceWith(load);
}
