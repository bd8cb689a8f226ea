// Submit and cancel, and what the page says afterwards.
import { hasUnsent, send } from "./autosave.js";
import { goTo, isOnline } from "./connection.js";
import { go } from "./focus.js";
import { copyButton, tellFailure, tellIfGone } from "./notices.js";
import { $, $$, data, element, form, on, onAction, t, viewer } from "./page.js";
import { showProgress } from "./progress.js";
import { questions, titleOf } from "./questions.js";
import { filesSettled } from "./uploads.js";

/** @typedef {import("./page.js").State} State */

let busy = false;
let submittedHere = false;

/** @param {[string, string][]} problems */
function showProblems(problems) {
  const list = element("ul");
  for (const [id, text] of problems) {
    const question = questions.get(id);
    if (!question) continue;
    const link = element("a", { href: `#${question.card.id}` }, `${titleOf(question)} — ${text}`);
    link.addEventListener("click", (/** @type {Event} */ event) => {
      event.preventDefault();
      go(question);
    });
    list.append(element("li", {}, link));
  }
  const title = element("strong", {}, t("script.problems"));
  form.prepend(element("div", { id: "problems", role: "alert", tabIndex: -1 }, title, list));
  $("#problems").focus();
}

/** @param {"submit" | "cancel"} action @param {object} [fields] */
async function end(action, fields) {
  for (const dialog of $$("dialog[open]")) dialog.close();
  try {
    const { problems, state } = await send(action, fields);
    if (state.status === "open") showProblems(problems);
  } catch (error) {
    submittedHere = false;
    if (isOnline()) tellFailure(error);
    tellIfGone();
    $("#top").scrollIntoView({ block: "nearest" });
  }
}

onAction("submit", async () => {
  if (busy) return;
  busy = true;
  $("#problems")?.remove();
  for (const stale of $$(".problem", form)) stale.remove();
  const waiting = filesSettled();
  if (waiting) $("#summary").textContent = t("script.waiting_for_uploads");
  const refused = await waiting;
  if (waiting) showProgress();
  submittedHere = !refused;
  if (refused) go(refused);
  else await end("submit");
  if (data.state.status === "open") submittedHere = false;
  busy = false;
});
onAction("leave", () => $("#exit-dialog").showModal());
onAction("cancel", () => end("cancel", { reason: $("#reason").value }));

/** For each way that answers can end up: the message, the command after it, and whether all is well. @param {State} state @returns {[string, string, boolean]} */
function verdict({ status, delivery }) {
  const wait = `interview wait ${data.id}`;
  if (status === "cancelled") return [t("script.cancelled"), `interview resume ${data.id}`, true];
  if (delivery === "sent") return [t("script.sent"), "", true];
  if (delivery === "handed") return [t("script.handed"), "", true];
  if (delivery === "saved") return [t("script.saved"), wait, true];
  return delivery === "unsaved" ? [t("script.unsaved"), "", false] : [t("script.undelivered"), wait, false];
}

/** @param {State} state */
function showEnding(state) {
  const [text, command, settled] = verdict(state);
  const completed = state.status === "completed";
  const message = element(
    "div",
    { role: "status" },
    element("p", {}, text, " ", command && element("code", {}, command)),
  );
  if (completed && !submittedHere) message.append(element("p", {}, t("script.ended_elsewhere")));
  if (settled) message.append(element("p", { className: "hint" }, t("script.close_hint")));
  const panel = $("#ending");
  panel.replaceChildren(message, copyButton());
  panel.classList.toggle("good", completed && settled);
  panel.focus();
  if (!settled) return;
  if (completed && submittedHere && state.next) goTo(state.next);
  else closeWindow();
}

/** Our own window closes when it sees this. */
function closeWindow() {
  if (viewer.startsWith("window")) location.hash = "finished";
}

let shown = "open";

on("state", (/** @type {State} */ state) => {
  if (state.status === shown) return;
  shown = state.status;
  const over = shown === "completed" || shown === "cancelled";
  for (const dialog of $$("dialog[open]")) dialog.close();
  for (const part of $$('#form, #bar, #outline, [data-do="save"]')) part.hidden = over;
  $("#ending").hidden = !over;
  if (over) showEnding(state);
  else if (shown !== "open" && !state.has_work && !hasUnsent()) closeWindow();
});
