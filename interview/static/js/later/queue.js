// The toast that lists the other open interviews.

import { $, element } from "#js/dom.js";
import { go } from "#js/focus.js";
import { addressOf, goTo } from "#js/later/connection.js";
import { waitForUploads } from "#js/notices.js";
import { t } from "#js/words.js";

/** @import { Page } from "#js/page.js" */

/** Has a link leave the form only once all is saved. @param {Page} page @param {HTMLElement} link @param {() => void} leave */
export function leaveBy(page, link, leave) {
  link.addEventListener("click", async (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    // With the agent gone there is nothing to wait for, and the browser asks before it leaves.
    const failed = page.isOnline && (await waitForUploads(page));
    if (failed) return go(failed);
    await page.autosave.flush();
    leave();
  });
}

/** @param {Page} page @param {import("#js/server.js").Ticket} ticket */
function row(page, ticket) {
  const where = [ticket.asker, ticket.project.split(/[/\\]/).pop(), ticket.branch]
    .filter(Boolean)
    .join(" · ");
  const parts = [element("bdi", {}, ticket.title), element("small", { dir: "auto" }, where)];
  const link = element("a", { href: addressOf(page, ticket), title: ticket.project }, ...parts);
  leaveBy(page, link, () => goTo(page, ticket));
  return element("li", {}, link);
}

/** @param {Page} page */
export function mount(page) {
  const toast = $("#queue");
  let shown = "";
  page.on("state", ({ others }) => {
    const key = others.map(({ url }) => url).join();
    if (key === shown) return;
    // Where it has no margin to itself, the list pushes the form down.
    const fits = getComputedStyle(toast).position === "sticky" || (others.length <= 3 && innerWidth > 600);
    if (!shown) $("details", toast, HTMLDetailsElement).open = fits;
    shown = key;
    toast.hidden = !others.length;
    $("summary", toast).textContent = t("script.queue", { count: others.length });
    $("ul", toast).replaceChildren(...others.map((ticket) => row(page, ticket)));
  });
}
