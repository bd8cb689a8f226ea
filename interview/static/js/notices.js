// Messages under the top bar, about the interview as a whole.
import { send } from "./autosave.js";
import { isOnline } from "./connection.js";
import { $, button, data, element, form, on, onAction, pageId, reasonFor, request, t } from "./page.js";

/** Long enough that a connection which comes straight back isn't worth a message. */
const PATIENCE_MS = 1200;

/** Shows a notice; with no text, removes it. @param {string} name @param {string | false} [text] @param {{command?: string, buttons?: Node[], role?: string}} more */
export function notice(name, text, { command, buttons = [], role = "status" } = {}) {
  const old = $(`#notice-${name}`);
  if (old?.dataset.text === text) return;
  old?.remove();
  if (!text) return;
  const message = element("p", { role }, text, " ", command ? element("code", {}, command) : "");
  const properties = { id: `notice-${name}`, className: "notice row", "data-text": text };
  $("#notices").append(element("div", properties, message, ...buttons));
}

export const copyButton = () => button(t("script.copy_answers"), "copy");
const dismissButton = () => button(t("script.dismiss"), "dismiss");

/** Says why nothing can be submitted now, if that is so. */
export function tellIfGone() {
  const { status } = data.state;
  const reason = status === "timeout" ? t("script.timeout") : status === "aborted" && t("script.aborted");
  const text = reason || (status === "open" && !isOnline() && t("script.offline"));
  notice("gone", text, { command: `interview resume ${data.id}`, buttons: [copyButton()], role: "alert" });
  if (text) showEditor(false);
}

/** @param {unknown} error */
export function tellFailure(error) {
  notice("result", reasonFor(error), { buttons: [dismissButton()], role: "alert" });
}

/** @param {boolean} elsewhere */
function showEditor(elsewhere) {
  form.inert = $('[data-do="submit"]', $("#bar")).disabled = elsewhere;
  const buttons = [button(t("script.continue_here"), "claim", { className: "primary" })];
  notice("elsewhere", elsewhere && t("script.elsewhere"), { buttons });
}

let offerDismissed = false;

on("state", ({ status, editor, behind, offer }) => {
  const open = status === "open";
  tellIfGone();
  showEditor(open && editor !== null && editor !== pageId);
  notice("behind", open && behind && t("script.behind"));
  const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  const time =
    open &&
    offer &&
    !offerDismissed &&
    new Date(offer * 1000).toLocaleString(document.documentElement.lang, style);
  const buttons = time
    ? [button(t("script.restore"), "restore", { className: "primary" }), dismissButton()]
    : [];
  notice("offer", time ? t("script.offer", { time }) : false, { buttons });
});
on("offline", () => setTimeout(tellIfGone, PATIENCE_MS));

onAction("dismiss", (source) => {
  offerDismissed ||= source.parentElement?.id === "notice-offer";
  source.parentElement?.remove();
});
onAction("claim", () => request("POST", "claim").catch(tellFailure));
onAction("restore", () => send("restore").catch(tellFailure));
onAction("save", async () => {
  notice("result");
  try {
    const { path } = await send("snapshot");
    notice("result", t("script.snapshot_saved"), { command: path, buttons: [dismissButton()] });
  } catch (error) {
    tellFailure(error);
  }
});
