// A form that came through the inbox: its turn at a stream, the way back to the list, and what follows a submit.
import { $, element, find, isTextField } from "#js/dom.js";
import { keep, kept } from "#js/inbox/kept.js";
import { PEEK_MS, Turns } from "#js/inbox/turns.js";
import { goTo } from "#js/later/connection.js";
import { leaveBy } from "#js/later/queue.js";
import { t } from "#js/words.js";

/** @import { Page } from "#js/page.js" */

/** With the list's one, that leaves three of the six connections for saving, uploads and the assistant. */
const STREAMS = 2;

/** The address that leads this browser to the list, if it has been there since the link was last replaced. */
async function findWayBack() {
  const key = kept("returnKey");
  if (!key) return "";
  const response = await fetch(`../return/${key}`, { method: "HEAD" }).catch(() => undefined);
  return response?.ok ? response.url : "";
}

/** @param {Page} page @param {string} href */
function addLink(page, href) {
  const link = element("a", { id: "to-inbox", href, "aria-keyshortcuts": "i" }, t("script.inbox"));
  leaveBy(page, link, () => location.replace(href));
  $("#top .strip").prepend(link);
  $("#keys-dialog dl").append(
    element("dt", {}, element("kbd", {}, "i")),
    element("dd", {}, t("script.inbox_key")),
  );
  // On the window, so that a question which takes the key has it first.
  addEventListener("keydown", (event) => {
    const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
    const isTyping = isTextField(event.target) || event.target instanceof HTMLSelectElement;
    if (event.key === "i" && !isTaken && !isTyping && !find("dialog[open]")) link.click();
  });
}

/** @param {Page} page */
export function mount(page) {
  const turns = new Turns("forms", STREAMS, () => {
    page.peekEvery = turns.holds ? 0 : PEEK_MS;
    page.emit("turn");
  });

  const wayBack = findWayBack();
  wayBack.then((href) => href && addLink(page, href));
  page.goOn = async () => {
    const { others, delivery } = page.state;
    if (others[0]) return goTo(page, others[0], { after: delivery ?? "" });
    const href = await wayBack;
    if (!href) return;
    keep("submitted", `${delivery} ${page.id}`);
    location.replace(href);
  };
}
