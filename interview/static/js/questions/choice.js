// Rows of options with a write-in and notes: radio buttons for one answer, check boxes for several.
// A type whose answer includes such rows can extend `Choice`.
import { $, $$, closest, find, isTextField, moveCaretToEnd, setValue } from "#js/dom.js";
import { focusOn, go, goOn } from "#js/focus.js";
import { noteOn, picking, writing, written } from "#js/questions/choice/entry.js";
import { applyFilter } from "#js/questions/choice/filter.js";
import { labelAt, noteField, OPTION, paintNote, WRITE_IN } from "#js/questions/choice/rows.js";
import { NumberKeys } from "#js/questions/number-keys.js";

/** @import { Controls, KeyAction, Question } from "#js/question.js" */
/** @import { Fields } from "#js/questions/choice/entry.js" */

export { blank } from "#js/questions/choice/entry.js";

/** @implements {Controls<Fields>} */
export class Choice {
  /** The row under the pointer. @type {HTMLElement | undefined} */
  pointed;

  /** @param {Question<Fields>} question */
  constructor(question) {
    this.question = question;
    this.card = question.card;
    this.list = $(".answer", this.card);
    this.several = Boolean(find('.option [type="checkbox"]', this.list));
    this.numbers = new NumberKeys(question, this.several);
    this.writeIn = find(WRITE_IN, this.list, HTMLTextAreaElement);
    this.writeInName = find(".write-in", this.list)?.dataset.name ?? "";
    this.filter = find(".filter", this.list, HTMLInputElement);
    this.card.addEventListener("click", ({ target }) => this.click(target));
    this.list.addEventListener("input", ({ target }) => this.input(target));
    this.list.addEventListener("pointerover", ({ target }) => this.point(closest(".option", target)));
    this.list.addEventListener("pointerleave", () => this.point(undefined));
    if (this.writeIn) moveCaretToEnd(this.writeIn);
    if (this.filter?.value) applyFilter(this.card, this.filter.value);
    // A revision may have removed an option that an entry on its way to the server still picks.
    const picks = question.entry.picks.filter((label) => question.labels.includes(label));
    if (picks.length < question.entry.picks.length) question.annotate({ picks });
  }

  /** @param {EventTarget | null} node */
  labelAt(node) {
    return labelAt(this.question.labels, node);
  }

  /** What shows as picked. A question that is passed back to the agent shows nothing so. @returns {Fields} */
  get shown() {
    const { entry, isDeferred } = this.question;
    return isDeferred ? { ...entry, picks: [], write_in_picked: false } : entry;
  }

  paint() {
    const { shown } = this;
    for (const input of $$(OPTION, this.list, HTMLInputElement)) {
      const label = this.labelAt(input);
      input.checked = label === undefined ? shown.write_in_picked : shown.picks.includes(label);
      this.paintRow(closest(".option", input));
    }
    if (this.writeIn) setValue(this.writeIn, shown.write_in);
    const clear = find(".clear", this.card);
    if (clear) clear.hidden = !shown.picks.length && !shown.write_in_picked;
  }

  /** @param {HTMLElement | undefined} row */
  paintRow(row) {
    const label = row && this.labelAt(row);
    if (!row || label === undefined) return;
    const state = find(":checked", row) ? "picked" : row === this.pointed ? "pointed" : undefined;
    paintNote(row, label, noteOn(this.question.entry, label), state);
  }

  /** @param {HTMLElement | undefined} row */
  point(row) {
    const before = this.pointed;
    this.pointed = row;
    // A note that is open and empty must not close under the pointer.
    for (const each of row === before ? [] : [before, row])
      if (each && !find(".note", each)) this.paintRow(each);
  }

  given() {
    const { entry, labels, values } = this.question;
    const picked = values.filter((_, index) => entry.picks.includes(labels[index]));
    return [...picked, ...written(entry, this.writeInName)];
  }

  isAnswered() {
    const { touched, notes } = this.question.entry;
    return this.given().length > 0 || (this.several && touched) || Object.values(notes).some((x) => x.trim());
  }

  /** The controls that the arrow keys visit. */
  stops() {
    return $$(`.option:not([hidden], .write-in) > label > input, ${WRITE_IN}`, this.list);
  }

  focusTarget() {
    const stops = this.stops();
    const chosen = !this.several && stops.find((stop) => stop.closest(".option")?.querySelector(":checked"));
    return chosen || stops[0] || this.filter;
  }

  /** Picks or drops an option; with no label, the write-in. @param {string | undefined} label @param {boolean} wanted */
  pick(label, wanted) {
    this.question.edit(picking(this.shown, label, wanted, this.several));
  }

  /** On click rather than change, so that clicking a preselected option confirms it. @param {EventTarget | null} target */
  click(target) {
    if (target instanceof HTMLInputElement && target.matches(OPTION)) {
      const label = this.labelAt(target);
      this.pick(label, target.checked);
      if (label === undefined && target.checked) this.writeIn?.focus();
    } else if (closest(".option .frame", target)) {
      const input = $(OPTION, closest(".option", target));
      input.focus({ preventScroll: true });
      input.click();
    } else if (closest(".add-note", target)) this.openNote(target);
    else if (closest(".clear", target)) {
      this.question.edit({ picks: [], write_in_picked: false });
      this.focusTarget()?.focus({ preventScroll: true });
    }
  }

  /** @param {EventTarget | null} field */
  input(field) {
    if (!isTextField(field)) return;
    const { question } = this;
    const label = field.matches(".note") ? this.labelAt(field) : undefined;
    if (label !== undefined) question.annotate({ notes: { ...question.entry.notes, [label]: field.value } });
    else if (field === this.filter) applyFilter(this.card, field.value);
    else if (field === this.writeIn) {
      question.edit(writing(this.shown, field.value, this.several, Boolean(this.writeInName)));
    }
  }

  /** @param {EventTarget | null} node */
  openNote(node) {
    const [row, label] = [closest(".option", node), this.labelAt(node)];
    if (row && label !== undefined) focusOn(noteField(row, label));
  }

  /** @param {string} key @param {HTMLElement} target @param {KeyboardEvent} event @returns {KeyAction | undefined} */
  key(key, target, event) {
    const onOption = target instanceof HTMLInputElement && target.matches(OPTION);
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (isTextField(target)) return this.keyInField(key, target, step);
    if (step && (onOption || target.matches(".option-tools *"))) return () => this.move(target, step);
    const rows = $$(".option:not([hidden])", this.list);
    const keys = rows.map(({ dataset }) => dataset.ownNumber ?? dataset.digit ?? "");
    const byNumber = this.numbers.action(event, keys, undefined, (typed) =>
      this.pickTyped(rows[typed.first], typed),
    );
    if (byNumber) return byNumber;
    const { filter } = this;
    if (key === "/" && filter) return () => focusOn(filter);
    if (key === "Escape" && filter?.value) return () => this.clearFilter();
    if (!onOption) return undefined;
    if (key === "Enter") return () => this.confirm(target);
    if (key === " " || key === "x") return () => this.pick(this.labelAt(target), !target.checked);
    const wantsNote = key === "n" && !event.shiftKey && this.labelAt(target) !== undefined;
    return wantsNote && this.question.page.takesRemarks ? () => this.openNote(target) : undefined;
  }

  /** @param {string} key @param {HTMLInputElement | HTMLTextAreaElement} field @param {number | undefined} step */
  keyInField(key, field, step) {
    if (field === this.filter) {
      if (key === "Escape") return () => (field.value ? this.clearFilter() : go(this.question));
      return step || key === "Enter" ? () => this.move(field, step ?? 1) : undefined;
    }
    if (field === this.writeIn) {
      // In a text of several lines, the arrows move the caret until it reaches an end.
      const caret = field.selectionStart ?? 0;
      const beyond = step && (step < 0 ? field.value.slice(0, caret) : field.value.slice(caret));
      const isOneLine = field.scrollHeight < 2 * parseFloat(getComputedStyle(field).lineHeight);
      if (step && (!beyond || isOneLine)) return () => this.move(field, step);
      return key === "Enter" ? () => this.confirm(field) : undefined;
    }
    if (!field.matches(".note") || !this.list.contains(field)) return undefined;
    const input = $(OPTION, closest(".option", field));
    // A note on an option that isn't picked leaves the question to be answered.
    if (key === "Enter" && input.matches(":checked")) return () => goOn(this.question.page);
    if (key !== "Enter" && key !== "Escape") return undefined;
    return () => {
      input.focus();
      this.paint();
    };
  }

  clearFilter() {
    if (this.filter) this.filter.value = "";
    applyFilter(this.card, "");
  }

  /** @param {HTMLElement} from @param {number} step */
  move(from, step) {
    const stops = this.stops();
    const index = stops.findIndex((stop) => stop.closest(".option") === from.closest(".option"));
    const next = stops.at((Math.max(index, step < 0 ? 0 : -1) + step) % stops.length);
    if (next) focusOn(next);
  }

  /** @param {HTMLElement} row @param {import("#js/questions/number-keys.js").Typed} typed */
  pickTyped(row, { isWhole, isFinal }) {
    const label = this.labelAt(row);
    focusOn($(label === undefined ? WRITE_IN : OPTION, row));
    if (label === undefined) return this.writeInName ? this.pick(undefined, true) : undefined;
    if (isWhole) this.pick(label, !this.several || !this.shown.picks.includes(label));
    if (isFinal && !this.several) goOn(this.question.page);
  }

  /** @param {HTMLElement} target */
  confirm(target) {
    const { question } = this;
    const label = this.labelAt(target);
    if (this.several) {
      if (!question.isDeferred) question.edit({});
    } else if (label !== undefined || question.entry.write_in || this.writeInName) this.pick(label, true);
    goOn(question.page);
  }
}

/** @param {Question<Fields>} question */
export const mount = (question) => new Choice(question);
