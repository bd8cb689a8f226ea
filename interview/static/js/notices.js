// Messages under the top bar, about the interview as a whole.
import { $, $$, button, element, find } from "#js/dom.js";
import { reasonFor, request } from "#js/server.js";
import { t } from "#js/words.js";

/** @import { Page } from "#js/page.js" */

/** Long enough for a server that has died to be started again, which isn't worth a message. */
const OFFLINE_DELAY_MS = 2500;

/** Whether a connection that is missing has been so only for a moment. */
let isPausing = true;
const dismissed = new Set();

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

/** What the person has to know of who is there, if anything. @param {Page} page */
function absence({ state, isConnected }) {
  if (state.status === "completed" || !$("#ending").hidden) return false;
  if (!isConnected && !isPausing) return t("script.offline");
  if (state.status === "timeout") return t("script.timeout");
  if (state.status === "cancelled") return t("script.was_cancelled");
  return state.status === "aborted" || !state.is_awaited ? t("script.nobody_waits") : false;
}

/** @param {Page} page */
function tellIfGone(page) {
  const text = absence(page);
  // That command starts a server. How the agent collects a late submit is for the ending to say.
  const command = text === t("script.offline") ? `interview wait ${page.state.id}` : "";
  notice("gone", text, { command, buttons: [copyButton()], role: "alert" });
  showEditor(page);
}

/** Says at once that the server can't be reached, if that is so. @param {Page} page */
export function tellIfOffline(page) {
  isPausing = page.isConnected;
  tellIfGone(page);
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

/** @param {Page} page */
function tellOfDraft({ state, questions }) {
  if (state.restored && state.status !== "completed") {
    const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
    const time = new Date(state.restored * 1000).toLocaleString(document.documentElement.lang, style);
    if (!dismissed.has("notice-restored"))
      notice("restored", t("script.restored", { time }), { buttons: [dismissButton()] });
  } else notice("restored");
  const name = state.damaged.map((id) => questions.get(id)?.title).join("”, “");
  notice("damaged", name !== "" && state.status !== "completed" && t("script.damaged", { name }), {
    role: "alert",
  });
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
  let pause = 0;
  const beginPause = () => {
    pause ||= setTimeout(tellIfOffline, OFFLINE_DELAY_MS, page);
    showEditor(page);
  };
  page.on("offline", beginPause);
  page.on("online", () => {
    clearTimeout(pause);
    [pause, isPausing] = [0, true];
  });
  page.on("state", ({ status, unsaved }) => {
    tellIfGone(page);
    notice("unsaved", status !== "completed" && unsaved && t("script.behind"));
    tellOfDraft(page);
  });
  page.onAction("dismiss", (source) => {
    dismissed.add(source.parentElement?.id);
    source.parentElement?.remove();
  });
  page.onAction("claim", () => request("POST", "claim").catch(tellFailure));
  page.onAction("save", () => saveSnapshot(page));
}
