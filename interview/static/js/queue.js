// The toast that counts the other open interviews, and lists them in a browser that has been to the inbox.

import { goTo } from "#js/connection.js";
import { $, element, find } from "#js/dom.js";
import { go } from "#js/focus.js";
import { kept } from "#js/kept.js";
import { isFramed, isReachable } from "#js/line.js";
import { tellFailure, waitForUploads } from "#js/notices.js";
import { t } from "#js/words.js";

/** @import { Page } from "#js/page.js" */
/** @import { Other } from "#js/server.js" */

/** Has a link leave the form only once all is saved. @param {Page} page @param {HTMLElement} link @param {() => void} leave */
export function leaveBy(page, link, leave) {
  link.addEventListener("click", async (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (!(await isReachable())) return tellFailure(undefined);
    const failed = page.isOnline && (await waitForUploads(page));
    if (failed) return go(failed);
    await page.autosave.flush();
    leave();
  });
}

/** The server leads a whole tab from here to the form, whose address no script learns. @param {Other} other */
export const linkTo = ({ id }) => ({ id, url: `../return/${kept("returnKey")}?to=${id}` });

/** @param {Page} page @param {Other} other */
function row(page, other) {
  const where = [other.asker, other.project.split(/[/\\]/).pop(), other.branch].filter(Boolean).join(" · ");
  const parts = [element("bdi", {}, other.title), element("small", { dir: "auto" }, where)];
  const link = element("a", { href: linkTo(other).url, title: other.project }, ...parts);
  leaveBy(page, link, () => goTo(page, linkTo(other)));
  return element("li", {}, link);
}

/** @param {Page} page */
export function mount(page) {
  if (isFramed) return; // The inbox that it is in has the list.
  const toast = $("#queue");
  let shown = "0";
  page.on("state", ({ others, other_count: count }) => {
    const key = [count, ...others.map(({ id }) => id)].join();
    if (key === shown) return;
    // Where it has no margin to itself, the list pushes the form down.
    const fits = getComputedStyle(toast).position === "sticky" || (others.length <= 3 && innerWidth > 600);
    // The page comes with their number alone, and the list follows in its stream.
    if (!find("a", toast)) $("details", toast, HTMLDetailsElement).open = fits && others.length > 0;
    shown = key;
    toast.hidden = !count;
    $("summary", toast).textContent = t("script.queue", { count });
    const hint = element(
      "li",
      { className: "hint" },
      t("script.queue_hint"),
      " ",
      element("code", {}, "interview inbox"),
    );
    $("ul", toast).replaceChildren(...(others.length ? others.map((other) => row(page, other)) : [hint]));
  });
}
