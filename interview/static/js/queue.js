// The toast that lists the other open interviews.
import { flush } from "./autosave.js";
import { goTo } from "./connection.js";
import { $, element, on, t } from "./page.js";

const toast = $("#queue");
let shown = "";

/** @param {import("./page.js").Ticket} ticket */
function row(ticket) {
  const where = [ticket.project.split(/[/\\]/).pop(), ticket.branch].filter(Boolean).join(" · ");
  const link = element(
    "a",
    { href: ticket.url, title: ticket.project },
    element("bdi", {}, ticket.title),
    element("small", {}, where),
  );
  link.addEventListener("click", async (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    await flush();
    goTo(ticket);
  });
  return element("li", {}, link);
}

on("state", (/** @type {import("./page.js").State} */ { others }) => {
  const key = others.map(({ url }) => url).join();
  if (key === shown) return;
  // Where it has no margin to itself, a long list would push the form down.
  if (!shown) $("details", toast).open = others.length <= 3 || getComputedStyle(toast).position === "sticky";
  shown = key;
  toast.hidden = !others.length;
  $("summary", toast).textContent = t("script.queue", { count: others.length });
  $("ul", toast).replaceChildren(...others.map(row));
});
