// Copying: a file chip's path, and the answers as text for a chat. It needs no server.
import { isAsked } from "./answers.js";
import { $, announce, element, form, onAction, t } from "./page.js";
import { questions, titleOf } from "./questions.js";

/** @typedef {import("./answers.js").Question} Question */

/** In English, as the text for a model is. @param {Question} question */
function describe(question) {
  const { entry, files, labels } = question;
  const lines = labels.filter((label) => entry.picks.includes(label)).map((label) => `Answer: ${label}`);
  if (entry.write_in)
    lines.push(`${entry.write_in_picked ? "Answer" : "Typed, but not selected"}: ${entry.write_in}`);
  if (entry.text) lines.push(`Answer: ${entry.text}`);
  if (lines.length && !question.acted) lines.push("(The default, which I didn't touch.)");
  for (const [label, note] of Object.entries(entry.notes)) if (note) lines.push(`Note on ${label}: ${note}`);
  for (const file of files) lines.push(`File, not included in this text: ${file.name}`);
  return [`[${question.id}] ${titleOf(question)}`, ...(lines.length ? lines : ["(No answer.)"])].join("\n  ");
}

function answersAsText() {
  const comment = questions.get("")?.entry.text;
  const parts = [...questions.values()].filter(isAsked).map(describe);
  return [
    `My answers to "${$("h1").textContent}":`,
    ...parts,
    ...(comment ? [`Comment: ${comment}`] : []),
  ].join("\n\n");
}

/** @param {string} text @param {HTMLElement} source */
async function copy(text, source) {
  $("#copied")?.remove();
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

onAction("copy", (source) => copy(answersAsText(), source));
form.addEventListener("click", (/** @type {{target: HTMLElement}} */ { target }) => {
  const chip = /** @type {HTMLElement | null} */ (target.closest(".chip"));
  if (chip) copy(chip.dataset.path ?? "", chip);
});
