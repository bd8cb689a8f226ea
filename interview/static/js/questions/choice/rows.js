// An option's row: its label, its small buttons and its note.
import { $, button, closest, element, find, setValue } from "#js/dom.js";
import { t } from "#js/words.js";

export const OPTION = ":is(.option > label, .write-in) > input";
export const WRITE_IN = ".write-in textarea";

/** The label of the option whose row holds this node. The write-in has none. @param {string[]} labels @param {EventTarget | null} node */
export function labelAt(labels, node) {
  const row = closest(".option:not(.write-in)", node);
  return row && labels[Number($("input", row, HTMLInputElement).value)];
}

/** The small buttons at the end of a row. @param {HTMLElement} row */
export function toolsOf(row) {
  const tools = find(".option-tools", row) ?? element("span", { className: "option-tools" });
  if (!tools.parentNode) $("label", row).after(tools);
  return tools;
}

/** A row's note, made on first use. @param {HTMLElement} row @param {string} label */
export function noteField(row, label) {
  const name = t("script.note_on", { label });
  const properties = { className: "note", rows: 1, dir: "auto", placeholder: name, "aria-label": name };
  find(".add-note", row)?.remove();
  return find(".note", row, HTMLTextAreaElement) ?? row.appendChild(element("textarea", properties));
}

/**
 * Shows a note, picked or not. Without one, the row offers it while it is picked or pointed at.
 * @param {HTMLElement} row @param {string} label @param {string} note @param {"picked" | "pointed" | undefined} state
 */
export function paintNote(row, label, note, state) {
  const field = find(".note", row);
  if (note || (field && field === document.activeElement)) return setValue(noteField(row, label), note);
  field?.remove();
  const offer = find(".add-note", row);
  const name = state === "picked" ? t("script.add_note") : t("script.note");
  if (!state) offer?.remove();
  else if (offer) offer.textContent = name;
  // Its key is `n`. A Tab for it would come between one question and the next.
  else toolsOf(row).prepend(button(name, "", { className: "add-note", tabIndex: -1 }));
}
