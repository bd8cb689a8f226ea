// Copying: a file chip's path, and the answers as text for a chat.
import { $, closest, element, find } from "#js/dom.js";
import { get } from "#js/server.js";
import { announce, t } from "#js/words.js";

/** @import { Page } from "#js/page.js" */
/** @import { Question } from "#js/question.js" */

/** A browser allows a copy only for a few seconds after the click. */
const PATIENCE_MS = 2000;

/** A named value as indented lines. Whatever is empty has none. @param {[string, unknown]} field @returns {string[]} */
function outline([name, value]) {
  if (value === undefined || value === null || value === false || !String(value).trim()) return [];
  if (typeof value !== "object") return `${name}: ${value}`.replaceAll("\n", "\n    ").split("\n");
  const parts = Array.isArray(value) ? value.map((each, at) => [`${at + 1}`, each]) : Object.entries(value);
  const lines = /** @type {[string, unknown][]} */ (parts).flatMap(outline);
  return lines.length ? [`${name}:`, ...lines.map((line) => `  ${line}`)] : [];
}

/** All that the person has put into a question, as it stands and with no secret. @param {Question} question */
export function inputOf({ entry, type, controls, files, page, id }) {
  const { at, touched, note, asked_back, delegated, ...own } = entry;
  const waiting = [...page.uploads.pending.values()].filter(({ question }) => question.id === id);
  const fields = {
    ...(controls.forCopy?.() ?? own),
    note,
    my_question_to_you: asked_back,
    you_decide: delegated,
    files_not_included: [...files, ...waiting].map(({ name }) => name),
  };
  return Object.entries(fields)
    .filter(([name]) => !type?.privateFields?.includes(name))
    .flatMap(outline);
}

/** For when the server can't put them into words. In English, as the text for a model is. @param {Page} page */
function rawAnswers({ asked, questions }) {
  const blocks = asked.map((question) => {
    const lines = inputOf(question);
    if (question.isDeferred) lines.push("(I give no answer to this one.)");
    else if (question.progress === "default") lines.push("(The default, which I didn't touch.)");
    return [`[${question.id}] ${question.title}`, ...(lines.length ? lines : ["(No answer.)"])].join("\n  ");
  });
  const comment = (questions.get("")?.given ?? []).map((text) => `Comment: ${text}`);
  return [...blocks, ...comment].join("\n\n");
}

/** The server's words, if it has all that this page has. @param {Page} page */
async function answersInWords({ autosave, uploads }) {
  await autosave.flush();
  if (autosave.hasUnsent || uploads.isBusy) return "";
  const response = await get("words");
  return response.ok ? response.text() : "";
}

/** @param {Page} page */
async function answersAsText(page) {
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const words = await Promise.race([answersInWords(page).catch(() => ""), tooLate]);
  return `My answers to "${$("h1").textContent}":\n\n${words || rawAnswers(page)}`;
}

/** @param {Promise<string>} text @param {HTMLElement} source */
async function copy(text, source) {
  find("#copied")?.remove();
  const note = element("span", { id: "copied", className: "hint" });
  source.after(note);
  try {
    // Safari wants this call during the click, so it is handed the promise.
    const blob = text.then((ready) => new Blob([ready], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  } catch {
    // Embedded browsers often refuse the clipboard API, and still allow the older command.
    const field = element("textarea", {
      value: await text,
      readOnly: true,
      "aria-label": t("script.copy_failed"),
    });
    note.append(t("script.copy_failed"), field);
    field.select();
    if (!document.execCommand("copy")) return;
    source.focus();
  }
  note.replaceChildren(` ${t("script.copied")}`);
  announce(t("script.copied"));
  setTimeout(() => note.remove(), 2000);
}

/** @param {Page} page */
export function mount(page) {
  page.onAction("copy", (source) => copy(answersAsText(page), source));
  document.addEventListener("click", ({ target }) => {
    const chip = closest(".chip", target);
    if (chip) copy(Promise.resolve(chip.dataset.path ?? ""), chip);
  });
}
