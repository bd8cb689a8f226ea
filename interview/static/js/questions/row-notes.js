// A note on each row, for the types whose entry has `notes` by the rows' keys.
import { closest, element, find, isTextField, setValue } from "#js/dom.js";
import { focusOn } from "#js/focus.js";
import { t } from "#js/words.js";

/** @import { KeyAction, Question } from "#js/question.js" */

/** @typedef {{key: string, label: string, node: HTMLElement}} Row */

/** An own property's value, since a key may be `constructor`. @param {Record<string, string>} texts @param {string} key */
export const textAt = (texts, key) => (Object.hasOwn(texts, key) ? texts[key] : undefined);

/** @template {Row} R */
export class RowNotes {
  /** @param {Question<any>} question @param {R[]} rows @param {(row: R) => unknown} leave Takes the focus from a row's note. */
  constructor(question, rows, leave) {
    this.question = question;
    this.rows = rows;
    this.leave = leave;
    question.card.addEventListener("click", ({ target }) => {
      const row = closest(".row-note", target) && this.rowAt(target);
      if (row) focusOn(this.#field(row));
    });
  }

  /** The row that holds this node. @param {EventTarget | null} target */
  rowAt(target) {
    return this.rows.find(({ node }) => target instanceof Node && node.contains(target));
  }

  /** @param {R} row */
  noteOn({ key }) {
    return textAt(this.question.entry.notes, key) ?? "";
  }

  /** An empty note stays open only while it has the focus. */
  paint() {
    for (const row of this.rows) {
      const note = this.noteOn(row);
      const last = row.node.lastElementChild;
      if (note) setValue(this.#field(row), note);
      else if (!isTextField(last)) continue;
      else if (last === document.activeElement) setValue(last, "");
      else {
        last.remove();
        row.node.classList.remove("noted");
      }
    }
  }

  /** @param {string} key @param {HTMLElement} target @param {KeyboardEvent} event @returns {KeyAction | undefined} */
  key(key, target, event) {
    const row = this.rowAt(target);
    if (!row) return undefined;
    if (!isTextField(target))
      return key === "n" && !event.shiftKey ? () => focusOn(this.#field(row)) : undefined;
    if (key !== "Enter" && key !== "Escape") return undefined;
    return () => {
      this.leave(row);
      this.paint();
    };
  }

  /** Made on first use. @param {R} row */
  #field({ key, label, node }) {
    const existing = find(":scope > .note", node, HTMLTextAreaElement);
    if (existing) return existing;
    const name = t("script.note_on", { label });
    const properties = { className: "note", rows: 1, dir: "auto", placeholder: name, "aria-label": name };
    const field = node.appendChild(element("textarea", properties));
    node.classList.add("noted");
    const { question } = this;
    field.addEventListener("input", () => {
      question.annotate({ notes: { ...question.entry.notes, [key]: field.value } });
    });
    return field;
  }
}
