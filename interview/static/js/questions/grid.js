// One choice for each of many rows. A digit marks the focused row and goes to the next.
import { $, $$, closest, find, isTextField, setText } from "#js/dom.js";
import { goOn } from "#js/focus.js";
import { repeating } from "#js/keyboard.js";
import { NumberKeys } from "#js/questions/number-keys.js";
import { RowNotes, textAt } from "#js/questions/row-notes.js";
import { announce, t } from "#js/words.js";

/** @import { Controls, KeyAction, Question } from "#js/question.js" */

/**
 * `marks` has only what the person did: an option's label by the row's key, or "" for a cleared row.
 * @typedef {{marks: Record<string, string>, notes: Record<string, string>}} Fields
 */
/** @typedef {import("#js/questions/row-notes.js").Row & {preselected: string, inputs: HTMLInputElement[]}} Row */
/** @typedef {{keys: string[], rows: [string, string, string][]}} Data */

/** @type {Fields} */
export const blank = { marks: {}, notes: {} };

/** @implements {Controls<Fields>} */
class Grid {
  /** The row that has the focus, or had it last. @type {Row | undefined} */
  current;
  /** The row whose content shows only because the keys brought the focus there. @type {Row | undefined} */
  previewed;
  /** The entry before the rest was set or all was cleared, and the marks after. @type {{before: Question<Fields>["entry"], after: string, isClear?: boolean} | undefined} */
  undo;

  /** @param {Question<Fields>} question */
  constructor(question) {
    this.question = question;
    const { card } = question;
    const data = /** @type {Data} */ (question.facts.data);
    this.keys = data.keys;
    /** Its context is the row, or none for all the rest. @type {NumberKeys<Row | undefined>} */
    this.numbers = new NumberKeys(question, true);
    /** @type {Row[]} */
    this.rows = $$(".grid-row", card).map((node, at) => {
      const [key, label, preselected] = data.rows[at];
      return { key, label, preselected, node, inputs: $$(".grid-cells input", node, HTMLInputElement) };
    });
    this.notes = new RowNotes(question, this.rows, (row) => this.visit(row));
    this.rest = $(".grid-rest", card);
    this.clearName = $(".tools .clear", card).textContent;
    card.addEventListener("click", ({ target, detail }) => this.click(target, detail));
    card.addEventListener("focusin", ({ target }) => {
      const row = this.notes.rowAt(target);
      this.follow(row);
      if (row && closest("input:focus-visible", target)) this.preview(row);
    });
    this.follow(this.notes.rowAt(document.activeElement) ?? this.firstLeft());
    this.paintTally();
  }

  /** The person's own mark: a label, "" if they cleared the row, and else undefined. @param {Row} row */
  markOf({ key }) {
    return textAt(this.question.entry.marks, key);
  }

  /** The label that counts, or "". @param {Row} row */
  pickOf(row) {
    return this.markOf(row) ?? row.preselected;
  }

  /** The rows that have no pick of the person's own. */
  left() {
    return this.rows.filter((row) => !this.markOf(row));
  }

  firstLeft() {
    return this.left()[0] ?? this.rows[0];
  }

  /** @param {Row} row */
  inputOf({ inputs }) {
    return inputs.find(({ checked }) => checked) ?? inputs[0];
  }

  /** Only the current row takes a Tab, so that Tab reaches the next question. @param {Row | undefined} row */
  follow(row) {
    if (!row || row === this.current) return;
    for (const each of this.current ? [this.current, row] : this.rows)
      for (const input of each.inputs) input.tabIndex = each === row ? 0 : -1;
    this.current = row;
  }

  paint() {
    const { labels, isDeferred, card } = this.question;
    for (const row of this.rows) {
      const pick = isDeferred ? "" : this.pickOf(row);
      for (const [at, input] of row.inputs.entries()) input.checked = labels[at] === pick;
      row.node.classList.toggle("untouched", pick !== "" && !this.markOf(row));
    }
    this.notes.paint();
    this.paintTally();
    const clear = $(".tools .clear", card);
    clear.hidden = isDeferred || !(this.undo?.isClear || this.rows.some((row) => this.pickOf(row)));
    setText(clear, this.undo?.isClear ? t("script.undo_delete") : this.clearName);
  }

  paintTally() {
    const { labels, isDeferred, entry, card } = this.question;
    const picks = this.rows.map((row) => (isDeferred ? "" : this.pickOf(row)));
    const count = (/** @type {string} */ label) => picks.filter((pick) => pick === label).length;
    for (const [at, node] of $$(".grid-tally b", card).entries()) setText(node, String(count(labels[at])));
    const left = this.left().length;
    const untouched = isDeferred ? 0 : left - count("");
    const parts = [
      count("") && t("script.rows_unmarked", { count: count("") }),
      untouched && t("script.rows_untouched", { count: untouched }),
    ];
    setText($(".grid-tally .hint", card), parts.filter(Boolean).join(" · "));
    if (this.undo?.after !== JSON.stringify(this.rows.map((row) => this.markOf(row))) || !entry.touched)
      this.undo = undefined;
    this.rest.hidden = Boolean(this.undo && !this.undo.isClear);
    $(".grid-undo", card).hidden = !this.rest.hidden;
    // Its place is kept, so that the next card doesn't jump at the last mark.
    this.rest.style.visibility = left ? "" : "hidden";
  }

  focusTarget() {
    return this.inputOf(this.firstLeft());
  }

  /** The marks, with these rows' changed. @param {Row[]} rows @param {(row: Row) => string} label */
  marked(rows, label) {
    return { ...this.question.entry.marks, ...Object.fromEntries(rows.map((row) => [row.key, label(row)])) };
  }

  /** @param {Row[]} rows @param {string} label Empty to clear them. */
  mark(rows, label) {
    this.question.edit({ marks: this.marked(rows, () => label) });
  }

  /** @param {string} label */
  markRest(label) {
    const { card, entry } = this.question;
    const left = this.left();
    const after = JSON.stringify(this.rows.map((row) => this.markOf(row) || label));
    this.undo = { before: entry, after };
    const text = t("script.rest_set", { count: left.length, label });
    setText($(".grid-undo span", card), text);
    announce(text);
    this.mark(left, label);
    this.focusQuietly();
  }

  clear() {
    this.undo = {
      before: this.question.entry,
      after: JSON.stringify(this.rows.map(() => "")),
      isClear: true,
    };
    this.mark(this.rows, "");
    this.visit(this.rows[0]);
  }

  takeBack() {
    if (!this.undo) return;
    const { marks, touched } = this.undo.before;
    this.question.annotate({ marks, touched });
    this.focusQuietly();
  }

  /** After a button that has gone. */
  focusQuietly() {
    this.inputOf(this.current ?? this.rows[0]).focus({ preventScroll: true });
  }

  /** @param {Row} row @param {boolean} wanted */
  showContent({ node }, wanted) {
    find(".grid-content", node)?.toggleAttribute("hidden", !wanted);
    find(".grid-details", node)?.setAttribute("aria-expanded", String(wanted));
  }

  /** Not for the pointer, under which the rows would move. @param {Row} row */
  preview(row) {
    if (this.previewed === row) return;
    if (this.previewed) this.showContent(this.previewed, false);
    this.previewed = find(".grid-content[hidden]", row.node) && row;
    this.showContent(row, true);
  }

  /** Brings the focus to a row, with its content and the next row in view. @param {Row} row */
  visit(row) {
    this.preview(row);
    this.inputOf(row).focus({ preventScroll: true });
    for (const node of [row.node, $(".grid-cells", row.node)]) node.scrollIntoView({ block: "nearest" });
  }

  /** To the next row, and after the last to the next question. @param {Row} row */
  advance(row) {
    const next = this.rows[this.rows.indexOf(row) + 1];
    if (next) this.visit(next);
    else goOn(this.question.page);
  }

  /**
   * On click rather than change, so that a click confirms a recommendation, and takes back the person's own mark.
   * @param {EventTarget | null} target @param {number} count The second click of a double click takes nothing back.
   */
  click(target, count) {
    const row = this.notes.rowAt(target);
    const { labels } = this.question;
    const rest = closest(".grid-rest button", target);
    if (row && target instanceof HTMLInputElement && row.inputs.includes(target)) {
      const label = labels[row.inputs.indexOf(target)];
      const isOwn = this.markOf(row) === label && this.question.entry.touched && !this.question.isDeferred;
      this.mark([row], isOwn && count < 2 ? "" : label);
      // Safari gives a clicked radio button no focus.
      target.focus({ preventScroll: true });
    } else if (row && closest(".grid-details", target)) {
      this.showContent(row, Boolean(find(".grid-content[hidden]", row.node)));
      if (this.previewed === row) this.previewed = undefined;
    } else if (rest) this.markRest(labels[Number(rest.getAttribute("value"))]);
    else if (closest(".grid-undo button", target)) this.takeBack();
    else if (closest(".tools .clear", target)) {
      if (this.undo?.isClear) this.takeBack();
      else this.clear();
    } else if (row && !closest("a, button, textarea, .grid-content", target)) {
      if (getSelection()?.isCollapsed === false) this.follow(row);
      else this.inputOf(row).focus({ preventScroll: true });
    }
  }

  /** @param {string} key @param {HTMLElement} target @param {KeyboardEvent} event @returns {KeyAction | undefined} */
  key(key, target, event) {
    const forNotes = this.notes.key(key, target, event);
    if (forNotes || isTextField(target)) return forNotes;
    const row = this.current ?? this.rows[0];
    const isRest = this.rest.contains(target);
    const byNumber = this.numbers.action(event, this.keys, isRest ? undefined : row, (...typed) =>
      this.markTyped(...typed),
    );
    if (byNumber || isRest) return byNumber ?? this.keyInRest(key, target);
    if (key === "0") return () => this.markAndAdvance(row, "");
    if (key === "r" && this.left().length) return () => $("button", this.rest).focus();
    const column = target instanceof HTMLInputElement ? row.inputs.indexOf(target) : -1;
    return column < 0 ? undefined : this.keyInRow(key, row, column, event.shiftKey);
  }

  /** The card keeps the keys while the number may go on. @param {import("#js/questions/number-keys.js").Typed} typed @param {Row | undefined} row */
  markTyped({ first, isWhole, isFinal }, row) {
    const label = this.question.labels[first];
    if (!isWhole) return row && this.visit(row);
    if (row && (isFinal || row !== this.rows.at(-1))) return this.markAndAdvance(row, label);
    if (row) this.mark([row], label);
    else this.markRest(label);
    if (isFinal) goOn(this.question.page);
  }

  /** @param {Row} row @param {string} label */
  markAndAdvance(row, label) {
    this.mark([row], label);
    if (label) announce(`${row.label}: ${label}`);
    this.advance(row);
  }

  /** @param {string} key @param {Row} row @param {number} column @param {boolean} shift @returns {KeyAction | undefined} */
  keyInRow(key, row, column, shift) {
    const { rows, question } = this;
    const at = rows.indexOf(row);
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: rows.length - 1 }[key];
    if (to !== undefined) return repeating(() => this.visit(rows[to] ?? row));
    const { checked } = row.inputs[column];
    const set = (/** @type {string} */ label) => {
      this.mark([row], label);
      this.visit(row);
    };
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step && shift) {
      const next = checked ? column + step : Math.min(0, step);
      return () => set(question.labels.at(next % row.inputs.length) ?? "");
    }
    if (key === " " || key === "x") return () => set(checked ? "" : question.labels[column]);
    if (key === "Backspace" || key === "Delete") return () => set("");
    if (key !== "Enter") return undefined;
    return () => (checked ? this.markAndAdvance(row, question.labels[column]) : this.advance(row));
  }

  /** @param {string} key @param {HTMLElement} target @returns {KeyAction | undefined} */
  keyInRest(key, target) {
    const buttons = $$("button", this.rest);
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step) return () => buttons.at((buttons.indexOf(target) + step) % buttons.length)?.focus();
    return key === "Escape" || key === "ArrowUp" ? () => this.visit(this.current ?? this.rows[0]) : undefined;
  }
}

/** @param {Question<Fields>} question */
export const mount = (question) => new Grid(question);
