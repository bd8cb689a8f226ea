// Submit, "Enough" and cancel.
import { addTypedPaths } from "#js/attachments.js";
import { inputOf } from "#js/copy.js";
import { $, $$, button, element, find, setText } from "#js/dom.js";
import { go } from "#js/focus.js";
import { dismissButton, notice, tellFailure, tellIfOffline, waitForUploads } from "#js/notices.js";
import { listProblems } from "#js/problems.js";
import { Refused } from "#js/server.js";
import { t } from "#js/words.js";

/** @import { Page } from "#js/page.js" */
/** @import { Question } from "#js/question.js" */

/** How long after taking another form's place this one takes no untouched submit. */
const ARRIVAL_MS = 2000;
/** How long a submit waits for a server that has died to be started again. */
const PAUSE_MS = 15_000;
const RETRY_MS = 500;
/** A submit that takes longer says that it is on its way. */
const SLOW_MS = 700;

/** Whether it has nothing at all for the agent. @param {Question} question */
const isEmpty = (question) => question.progress === "open" && !inputOf(question).length;

/** Says something just above the Submit button; with no text, takes it away. @param {string} text */
function prompt(text = "") {
  $("#prompt").replaceChildren(text && element("p", { role: "alert" }, text));
}

/** If the page that was here has just been submitted, says so, and returns the time until which to be careful. */
function noteArrival() {
  const url = new URL(location.href);
  const delivery = url.searchParams.get("after");
  if (delivery === null) return 0;
  url.searchParams.delete("after");
  url.searchParams.delete("idle");
  history.replaceState(null, "", url);
  const text = delivery === "saved" ? t("script.last_saved") : t("script.last_sent");
  // A round has the earlier ones above it to say so.
  if (delivery !== "round") notice("last", text, { buttons: [dismissButton()] });
  return performance.now() + ARRIVAL_MS;
}

/** @param {Page} page @param {"submit" | "cancel"} action @param {object} [fields] */
async function send(page, action, fields) {
  const slow = setTimeout(prompt, SLOW_MS, t("script.sending"));
  try {
    return await page.autosave.send(action, fields);
  } finally {
    clearTimeout(slow);
    prompt();
  }
}

/**
 * Sends it again if the server is back in a moment, unless the person has changed something meanwhile.
 * @param {Page} page @param {"submit" | "cancel"} action @param {object} [fields]
 */
async function sendThroughPause(page, action, fields) {
  try {
    return await send(page, action, fields);
  } catch (error) {
    if (error instanceof Refused) throw error;
    prompt(t("script.reconnecting"));
    const waiting = new AbortController();
    const isBack = await new Promise((resolve) => {
      setTimeout(resolve, PAUSE_MS, false);
      page.on("online", () => resolve(true), waiting.signal);
      page.on("edit", () => page.isConnected || resolve(false), waiting.signal);
    });
    waiting.abort();
    // This outlasts the notice about the server, which goes when that is back.
    prompt(isBack ? "" : t("script.not_sent"));
    if (!isBack) throw error;
    return send(page, action, fields);
  }
}

/** Whether all files have arrived. They too wait for the server, unless the person edits. @param {Page} page */
async function uploadThroughPause(page) {
  let failed = await waitForUploads(page);
  const [waiting, deadline] = [new AbortController(), performance.now() + PAUSE_MS];
  page.on("edit", () => waiting.abort(), waiting.signal);
  while (failed && page.uploads.isBusy && performance.now() < deadline) {
    prompt(t("script.reconnecting"));
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    if (waiting.signal.aborted) return false;
    failed = await waitForUploads(page);
  }
  waiting.abort();
  prompt(failed && page.uploads.isBusy ? t("script.not_sent") : "");
  if (failed) go(failed);
  return !failed;
}

/** @param {Page} page @param {"submit" | "cancel"} action @param {object} [fields] */
async function end(page, action, fields) {
  for (const dialog of $$("dialog[open]", document, HTMLDialogElement)) dialog.close();
  page.isSubmitting = page.hasSubmitted = action === "submit";
  try {
    const { problems = [], state } = await sendThroughPause(page, action, fields);
    page.hasSubmitted &&= state?.status === "completed";
    if (action === "cancel" && state?.status === "cancelled") {
      page.emit("cancelled");
      page.setState(state);
    } else if (state?.status !== "completed") listProblems(page, problems);
  } catch (error) {
    if (page.isConnected) tellFailure(error);
    tellIfOffline(page);
    $("#top").scrollIntoView({ block: "nearest" });
  }
  page.isSubmitting = false;
}

/** "Enough" holds until a submit goes through, whichever button makes that. @param {Page} page @param {boolean} isKept */
function keepEnough(page, isKept) {
  const { texts } = page.autosave;
  if (isKept) texts.set("enough", { at: Date.now(), text: "" });
  else texts.delete("enough");
  const undo = button(t("script.enough_undo"), () => keepEnough(page, false));
  notice("enough", isKept && t("script.enough_kept"), { buttons: [undo] });
}

/** @param {Page} page */
export function mount(page) {
  page.carefulUntil = noteArrival();
  let busy = false;
  let confirmedEmpty = false;

  /** Why this submit may be a slip, if it may. @param {boolean} enough */
  function doubt(enough) {
    if (performance.now() < page.carefulUntil) return t("script.new_form");
    const { asked, questions, uploads } = page;
    // A required question has the server's refusal to say more.
    if (enough || confirmedEmpty || uploads.isBusy || asked.some(({ facts }) => facts.required)) return "";
    confirmedEmpty = asked.length > 0 && asked.every(isEmpty) && !questions.get("")?.given.length;
    return confirmedEmpty ? t("script.empty_form") : "";
  }

  /** @param {boolean} enough */
  async function submit(enough) {
    if (busy) return;
    addTypedPaths(page);
    const reason = doubt(enough);
    prompt(reason);
    if (reason) return;
    busy = true;
    if (await uploadThroughPause(page)) await end(page, "submit", { enough, viewer: page.viewer });
    if (enough) keepEnough(page, !page.form.hidden);
    busy = false;
  }

  page.on("edit", () => {
    page.carefulUntil = 0;
    confirmedEmpty = false;
    if ($("#prompt").textContent) prompt();
  });
  page.onAction("submit", () => submit(Boolean(find("#notice-enough"))));
  page.onAction("enough", () => submit(true));
  if (page.autosave.texts.get("enough")) keepEnough(page, true);
  page.on("state", () => page.form.hidden && notice("enough"));

  const reason = $("#reason", document, HTMLTextAreaElement);
  page.autosave.keepText("reason", reason);
  page.onAction("leave", () => {
    const count = page.uploads.pending.size;
    setText($("#exit-uploads"), count ? t("script.uploads_dropped", { count }) : "");
    $("#exit-dialog", document, HTMLDialogElement).showModal();
  });
  page.onAction("cancel", () => end(page, "cancel", { reason: reason.value }));
}
