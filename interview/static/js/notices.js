// Messages under the top bar, about the interview as a whole.
import { $, $$, button, element, find } from "#js/dom.js";
import { reasonFor, request } from "#js/server.js";
import { t } from "#js/words.js";

/** @import { Page } from "#js/page.js" */

/** Long enough that a connection which comes straight back isn't worth a message. */
const OFFLINE_DELAY_MS = 1200;

/**
 * Shows a notice; with no text, removes it.
 * @param {string} name @param {string | false} [text] @param {{command?: string, buttons?: Node[], role?: string}} more
 */
export function notice(name, text, { command, buttons = [], role = "status" } = {}) {
  const old = find(`#notice-${name}`);
  if (old?.dataset.text === text) return;
  old?.remove();
  if (!text) return;
  const message = element("p", { role }, text, " ", command ? element("code", {}, command) : "");
  const properties = { id: `notice-${name}`, className: "notice row", "data-text": text };
  $("#notices").append(element("div", properties, message, ...buttons));
}

export const copyButton = () => button(t("script.copy_answers"), "copy");
export const dismissButton = () => button(t("script.dismiss"), "dismiss");

/** Says why nothing can be submitted now, if that is so. @param {Page} page */
export function tellIfGone(page) {
  const { status } = page.state;
  const reason = status === "timeout" ? t("script.timeout") : status === "aborted" && t("script.aborted");
  const offline = page.viaInbox ? t("script.inbox_offline") : t("script.offline");
  const text = reason || (status === "open" && !page.isOnline && offline);
  notice("gone", text, { command: `interview resume ${page.id}`, buttons: [copyButton()], role: "alert" });
  if (text) showEditor(page);
}

/** @param {unknown} error */
export function tellFailure(error) {
  notice("result", reasonFor(error), { buttons: [dismissButton()], role: "alert" });
}

/** Waits for uploads, saying so. Resolves to a question for which one failed, if any did. @param {Page} page */
export async function waitForUploads({ uploads }) {
  if (!uploads.isBusy) return undefined;
  notice("uploads", uploads.pending.size > 0 && t("script.waiting_for_uploads"));
  const failed = await uploads.settled();
  notice("uploads");
  return failed;
}

/** @param {Page} page */
function showEditor({ form, isFollowing }) {
  form.inert = isFollowing;
  for (const each of $$("#bar .submits", document, HTMLButtonElement)) each.disabled = isFollowing;
  const buttons = [button(t("script.continue_here"), "claim", { className: "primary" })];
  notice("elsewhere", isFollowing && t("script.elsewhere"), { buttons });
}

/** @param {number | null} seconds When the earlier draft was made. */
function showOffer(seconds) {
  if (!seconds) return notice("offer");
  const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  const time = new Date(seconds * 1000).toLocaleString(document.documentElement.lang, style);
  const buttons = [button(t("script.restore"), "restore", { className: "primary" }), dismissButton()];
  notice("offer", t("script.offer", { time }), { buttons });
}

/** @param {Page} page */
async function saveSnapshot(page) {
  notice("result");
  try {
    await waitForUploads(page);
    const { path } = await page.autosave.send("snapshot");
    notice("result", t("script.snapshot_saved"), { command: path, buttons: [dismissButton()] });
  } catch (error) {
    tellFailure(error);
  }
}

/** @param {Page} page */
export function mount(page) {
  let offerDismissed = false;
  page.on("state", ({ status, unsaved, offer }) => {
    const open = status === "open";
    tellIfGone(page);
    showEditor(page);
    notice("unsaved", open && unsaved && t("script.behind"));
    showOffer(open && !offerDismissed ? offer : null);
  });
  page.on("offline", () => setTimeout(tellIfGone, OFFLINE_DELAY_MS, page));

  page.onAction("dismiss", (source) => {
    offerDismissed ||= source.parentElement?.id === "notice-offer";
    source.parentElement?.remove();
  });
  page.onAction("claim", () => request("POST", "claim").catch(tellFailure));
  page.onAction("restore", () => page.autosave.send("restore").catch(tellFailure));
  page.onAction("save", () => saveSnapshot(page));
}
