// Copying: a file chip's path, and the answers as text for a chat. It needs no server.
import { $, closest, element, find } from "#js/dom.js";
import { announce, t } from "#js/words.js";

/** @import { Page } from "#js/page.js" */

/** In English, as the text for a model is. @param {import("#js/question.js").Question} question */
export function describe({ id, title, entry, files, controls, progress, isDeferred }) {
  const own = controls.describe();
  const lines = isDeferred ? own.map((line) => line.replace(/^Answer:/, "Not my answer:")) : own;
  if (progress === "default") lines.push("(The default, which I didn't touch.)");
  if (entry.delegated) lines.push("I leave this decision to you.");
  if (entry.asked_back) lines.push(`My question to you: ${entry.asked_back}`);
  if (entry.note) lines.push(`Note: ${entry.note}`);
  for (const file of files) lines.push(`File, not included in this text: ${file.name}`);
  return [`[${id}] ${title}`, ...(lines.length ? lines : ["(No answer.)"])].join("\n  ");
}

/** @param {Page} page */
function answersAsText({ asked, questions }) {
  const comment = (questions.get("")?.given ?? []).map((text) => `Comment: ${text}`);
  return [`My answers to "${$("h1").textContent}":`, ...asked.map(describe), ...comment].join("\n\n");
}

/** @param {string} text @param {HTMLElement} source */
async function copy(text, source) {
  find("#copied")?.remove();
  const note = element("span", { id: "copied", className: "hint" });
  source.after(note);
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Embedded browsers often refuse the clipboard API, and still allow the older command.
    const field = element("textarea", { value: text, readOnly: true, "aria-label": t("script.copy_failed") });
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
    if (chip) copy(chip.dataset.path ?? "", chip);
  });
}
