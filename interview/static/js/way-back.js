// In a browser that has been to the inbox: the way back to the list, and what follows a submit.
import { goTo } from "#js/connection.js";
import { $, element, find, isTextField } from "#js/dom.js";
import { hasWayBack, tell } from "#js/joined/framed.js";
import { keep, kept } from "#js/kept.js";
import { isFramed, send } from "#js/line.js";
import { leaveBy, linkTo } from "#js/queue.js";
import { t } from "#js/words.js";

/** @import { Page } from "#js/page.js" */

/** The address that leads this browser to the list, if it has been there since the link was last replaced. */
export async function findWayBack() {
  const key = kept("returnKey");
  if (!key) return "";
  const response = await send(`../return/${key}`, { method: "HEAD" }).catch(() => undefined);
  return response?.ok ? response.url : "";
}

/** @param {Page} page @param {string} href @param {() => void} leave */
function addLink(page, href, leave) {
  const link = element("a", { id: "to-inbox", href, "aria-keyshortcuts": "i" }, t("script.inbox"));
  leaveBy(page, link, leave);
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
export async function mount(page) {
  if (isFramed && hasWayBack) {
    addLink(page, "#", () => tell("leave"));
    page.goOn = () => tell("leave", { submitted: `${page.state.delivery} ${page.state.id}` });
  }
  const href = await findWayBack();
  if (!href) return;
  addLink(page, href, () => location.replace(href));
  page.goOn = () => {
    const { others, delivery, id } = page.state;
    if (others[0] && !page.state.permission_waits)
      return goTo(page, linkTo(others[0]), { after: delivery ?? "" });
    keep("submitted", `${delivery} ${id}`);
    location.replace(href);
  };
}
