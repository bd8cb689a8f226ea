// Options, the write-in, and notes.
import { $, $$, announce, button, element, emit, form, on, onAction, t } from "./page.js";
import { edit, questionAt, questions } from "./questions.js";

/** @typedef {import("./answers.js").Question} Question */

export const OPTION = '.option input:is([type="radio"], [type="checkbox"])';
export const WRITE_IN = '.write-in [type="text"]';

/** Picks or drops an option; with no label, the write-in. @param {Question} question @param {string | undefined} label @param {boolean} wanted */
export function pick(question, label, wanted) {
  const { picks, write_in_picked } = question.entry;
  const keepsOthers = question.type === "multi" || !wanted;
  const rest = keepsOthers ? picks.filter((other) => other !== label) : [];
  edit(question, {
    picks: wanted && label !== undefined ? [...rest, label] : rest,
    write_in_picked: label === undefined ? wanted : keepsOthers && write_in_picked,
  });
}

/** The label of the option whose row holds this node. @param {Question} question @param {Element} node */
export function labelAt(question, node) {
  return /** @type {string | undefined} */ (
    question.labels[$("input", node.closest(".option") ?? node)?.value]
  );
}

/** @param {Question} question @param {string} label */
function noteOn({ entry }, label) {
  return Object.hasOwn(entry.notes, label) ? entry.notes[label] : "";
}

/** @param {HTMLElement} row @param {string} label @returns {HTMLTextAreaElement} */
function noteField(row, label) {
  const name = t("script.note_on", { label });
  const properties = { className: "note", rows: 1, dir: "auto", placeholder: name, "aria-label": name };
  return $(".note", row) ?? row.appendChild(element("textarea", properties));
}

/** The small buttons at the end of an option's row. @param {HTMLElement} row @returns {HTMLElement} */
export function toolsOf(row) {
  const tools = () =>
    $("label", row).insertAdjacentElement("afterend", element("span", { className: "option-tools" }));
  return $(".option-tools", row) ?? tools();
}

/** @param {Question} question */
function paint(question) {
  const { card, entry, labels } = question;
  if (!labels.length) return;
  for (const input of $$(OPTION, card)) {
    const label = labels[input.value];
    input.checked = label === undefined ? entry.write_in_picked : entry.picks.includes(label);
    if (label === undefined) continue;
    const row = input.closest(".option");
    const note = noteOn(question, label);
    const field = input.checked && note ? noteField(row, label) : $(".note", row);
    if (field) field.hidden = !input.checked;
    if (field && field.value !== note) field.value = note;
    const offer = $('[data-do="note"]', row);
    if (!input.checked || field) offer?.remove();
    else if (!offer) toolsOf(row).prepend(button(t("script.add_note"), "note"));
  }
  const writeIn = $(WRITE_IN, card);
  if (writeIn && writeIn.value !== entry.write_in) writeIn.value = entry.write_in;
  const clear = $('[data-do="clear"]', card);
  if (clear) clear.hidden = !entry.picks.length && !entry.write_in_picked;
}

/** Opens the note on the option at this node, picking it if need be. @param {Element} node */
export function openNote(node) {
  const question = questionAt(node);
  const row = /** @type {HTMLElement} */ (node.closest(".option"));
  const label = question && labelAt(question, row);
  if (!question || label === undefined) return;
  const field = noteField(row, label);
  if (question.entry.picks.includes(label)) paint(question);
  else pick(question, label, true);
  field.focus();
}

/** @param {Question} question @param {string} query */
function filter({ card }, query) {
  const words = query.normalize("NFKC").toLowerCase().split(/\s+/);
  let count = 0;
  for (const row of $$(".option", card)) {
    const text = $("label", row)?.textContent.normalize("NFKC").toLowerCase();
    row.hidden = text !== undefined && !words.every((word) => text.includes(word));
    if (!row.hidden && count < 9) row.dataset.digit = count + 1;
    else delete row.dataset.digit;
    if (!row.hidden && text !== undefined) count += 1;
  }
  announce(t("script.matches", { count }));
}

// On click rather than change, so that clicking a preselected option confirms it.
form.addEventListener("click", (/** @type {{target: HTMLInputElement}} */ { target }) => {
  const question = questionAt(target);
  if (!question || !target.matches(OPTION)) return;
  const label = labelAt(question, target);
  pick(question, label, target.checked);
  if (label === undefined && target.checked) $(WRITE_IN, question.card).focus();
});

form.addEventListener("input", (/** @type {{target: HTMLInputElement}} */ { target }) => {
  const question = questionAt(target);
  const { value } = target;
  if (!question) return;
  if (target.matches(WRITE_IN)) {
    const picks = question.type === "single" && value ? [] : question.entry.picks;
    edit(question, { picks, write_in: value, write_in_picked: value !== "" });
  } else if (target.matches(".note")) {
    edit(question, { notes: { ...question.entry.notes, [labelAt(question, target) ?? ""]: value } });
  } else if (target.matches(".filter")) filter(question, value);
});

onAction("note", openNote);
onAction("clear", (source) => {
  const question = questionAt(source);
  if (question) edit(question, { picks: [], write_in_picked: false });
  emit("go", question);
});
on("change", paint);
on("start", () => {
  for (const question of questions.values()) if (question.entry.picks.length) paint(question);
});
