// What the page says once the form is submitted or cancelled, and where it goes then.
import { goTo } from "#js/connection.js";
import { $, $$, element } from "#js/dom.js";
import { copyButton, notice } from "#js/notices.js";
import { t } from "#js/words.js";

/** @import { Page } from "#js/page.js" */
/** @import { State } from "#js/server.js" */

/**
 * For each way that answers can end up: the message, the command after it, and whether all is well.
 * @param {Pick<State, "status" | "delivery" | "audience">} state @param {string} id @returns {[string, string, boolean]}
 */
export function verdict({ status, delivery, audience }, id) {
  if (audience === "demo")
    return [t(delivery === "sent" ? "script.demo_sent" : "script.demo_over"), "", true];
  const wait = `interview wait ${id}`;
  if (status === "cancelled") return [t("script.cancelled"), `interview resume ${id}`, true];
  if (delivery === "sent") return [t("script.sent"), "", true];
  if (delivery === "handed") return [t("script.handed"), "", true];
  if (delivery === "past") return [t("script.past"), wait, true];
  if (delivery === "saved") return [t("script.saved"), wait, true];
  return [delivery === "unsaved" ? t("script.unsaved") : t("script.undelivered"), wait, false];
}

/** Our own window closes when it sees this. @param {Page} page */
export function closeWindow({ viewer }) {
  if (viewer.startsWith("window")) location.hash = "finished";
}

/** @param {Page} page @param {boolean} isFromElsewhere */
function showEnding(page, isFromElsewhere) {
  const { state } = page;
  const [text, command, isWell] = verdict(state, state.id);
  const completed = state.status === "completed";
  const isPartial = completed && page.autosave.hasMissedSubmit;
  const settled = isWell && !isPartial;
  const stays = state.waiting !== null || (completed && state.next_round !== null);
  const first = element("p", {}, text, " ", command && element("code", {}, command));
  const message = element("div", { role: "status" }, first);
  if (isFromElsewhere) message.append(element("p", {}, t("script.ended_elsewhere")));
  if (isPartial) message.append(element("p", {}, t("script.missed_submit")));
  if (settled && !stays) message.append(element("p", { className: "hint" }, t("script.close_hint")));
  const panel = $("#ending");
  panel.replaceChildren(message, copyButton());
  panel.classList.toggle("good", completed && settled);

  if (!settled || stays) return;
  if (completed && page.hasSubmitted && page.goOn) page.goOn();
  else if (completed && page.hasSubmitted && state.next)
    goTo(page, state.next, { after: state.delivery ?? "" });
  else closeWindow(page);
}

/** @param {Page} page */
export function mount(page) {
  const loadedAs = page.state.status;
  // One that was cancelled before it was loaded has been opened to be finished after all.
  let [before, shown, isCancelled] = [loadedAs, "", false];
  page.on("cancelled", () => (isCancelled = true));
  page.on("state", ({ status, delivery, has_work }) => {
    const isNew = status !== before;
    isCancelled = status === "cancelled" && (isCancelled || isNew);
    const isOver = status === "completed" || isCancelled;
    const now = `${status} ${isOver} ${delivery}`;
    if (now === shown) return;
    const wasOver = !$("#ending").hidden;
    [before, shown] = [status, now];
    if (isNew || isOver) {
      notice("last");
      for (const dialog of $$("dialog[open]", document, HTMLDialogElement)) dialog.close();
    }
    for (const part of $$("#form, #bar, #outline")) part.hidden = isOver;
    $("#ending").hidden = !isOver;
    if (isOver) showEnding(page, status === "completed" && loadedAs !== status && !page.hasSubmitted);
    if (isOver && !wasOver) $("#ending").focus();
    const isEmpty = !has_work && !page.autosave.hasUnsent && !page.uploads.isBusy;
    if (isNew && !isOver && status !== "open" && isEmpty) closeWindow(page);
  });
}
