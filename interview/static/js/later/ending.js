// What the page says once the interview is over, and where it goes then.

import { $, $$, element } from "#js/dom.js";
import { goTo } from "#js/later/connection.js";
import { copyButton, notice } from "#js/notices.js";
import { t } from "#js/words.js";

/** @import { Page } from "#js/page.js" */
/** @import { State } from "#js/server.js" */

/**
 * For each way that answers can end up: the message, the command after it, and whether all is well.
 * @param {Pick<State, "status" | "delivery">} state @param {string} id @returns {[string, string, boolean]}
 */
export function verdict({ status, delivery }, id) {
  const wait = `interview wait ${id}`;
  if (status === "cancelled") return [t("script.cancelled"), `interview resume ${id}`, true];
  if (delivery === "sent") return [t("script.sent"), "", true];
  if (delivery === "handed") return [t("script.handed"), "", true];
  if (delivery === "saved") return [t("script.saved"), wait, true];
  return delivery === "unsaved" ? [t("script.unsaved"), "", false] : [t("script.undelivered"), wait, false];
}

/** Our own window closes when it sees this. @param {Page} page */
export function closeWindow({ viewer }) {
  if (viewer.startsWith("window")) location.hash = "finished";
}

/** @param {Page} page */
function showEnding(page) {
  const { state, isSubmitting } = page;
  const [text, command, settled] = verdict(state, page.id);
  const completed = state.status === "completed";
  const first = element("p", {}, text, " ", command && element("code", {}, command));
  const message = element("div", { role: "status" }, first);
  if (completed && !isSubmitting) message.append(element("p", {}, t("script.ended_elsewhere")));
  if (settled && !state.waiting) message.append(element("p", { className: "hint" }, t("script.close_hint")));
  const panel = $("#ending");
  panel.replaceChildren(message, copyButton());
  panel.classList.toggle("good", completed && settled);
  panel.focus();
  if (!settled || state.waiting) return;
  if (completed && isSubmitting && page.goOn) page.goOn();
  else if (completed && isSubmitting && state.next) goTo(page, state.next, { after: state.delivery ?? "" });
  else closeWindow(page);
}

/** @param {Page} page */
export function mount(page) {
  let shown = "open";
  page.on("state", ({ status, has_work }) => {
    if (status === shown) return;
    shown = status;
    const over = status === "completed" || status === "cancelled";
    notice("last");
    for (const dialog of $$("dialog[open]", document, HTMLDialogElement)) dialog.close();
    for (const part of $$('#form, #bar, #outline, [data-do="save"]')) part.hidden = over;
    $("#ending").hidden = !over;
    if (over) showEnding(page);
    else if (status !== "open" && !has_work && !page.autosave.hasUnsent && !page.uploads.isBusy)
      closeWindow(page);
  });
}
