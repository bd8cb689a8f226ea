// Options put in order: by their digits, by keys or buttons that move one, or by dragging.
import { $, $$, closest, isTextField } from "#js/dom.js";
import { focusOn, goOn } from "#js/focus.js";
import { repeating } from "#js/keyboard.js";
import { NumberKeys } from "#js/questions/number-keys.js";
import { makeSortable } from "#js/questions/rank/drag.js";
import { moved, placedAfter } from "#js/questions/rank/order.js";
import { RowNotes } from "#js/questions/row-notes.js";
import { announce, t } from "#js/words.js";

/** @import { Controls, KeyAction, Question } from "#js/question.js" */
/** @import { Row } from "#js/questions/row-notes.js" */

/** `order` has every label, or none for the options' own order. @typedef {{order: string[], notes: Record<string, string>}} Fields */

/** @type {Fields} */
export const blank = { order: [], notes: {} };

/** @implements {Controls<Fields>} */
class Rank {
  /** How many lead the order because their digits were pressed in turn, since the focus came to the card. */
  placed = 0;

  /** @param {Question<Fields>} question */
  constructor(question) {
    this.question = question;
    const { card, labels } = question;
    this.list = $(".rank-list", card);
    const nodes = new Map($$(".rank-row", this.list).map((node) => [Number(node.dataset.index), node]));
    /** As they were asked, which is the order of their digits. @type {Row[]} */
    this.rows = labels.map((label, at) => ({ key: label, label, node: nodes.get(at) ?? this.list }));
    /** Its context is `placed`. @type {NumberKeys<number>} */
    this.numbers = new NumberKeys(question, true);
    this.notes = new RowNotes(question, this.rows, ({ node }) => node.focus());
    this.list.addEventListener("click", ({ target }) => {
      const [row, step] = [this.notes.rowAt(target), closest(".rank-move", target)?.getAttribute("value")];
      if (row && step) this.move(row, this.order.indexOf(row) + Number(step));
    });
    this.list.addEventListener("focusin", ({ target }) => this.follow(this.notes.rowAt(target)));
    card.addEventListener("focusout", ({ relatedTarget }) => {
      if (!(relatedTarget instanceof Node) || card.contains(relatedTarget)) return;
      this.placed = 0;
      this.paintPlaces();
    });
    const drop = (/** @type {HTMLElement} */ node, /** @type {number} */ place) =>
      this.move(this.rows[Number(node.dataset.index)], place);
    makeSortable(this.list, drop, question.signal);
  }

  /** The rows as they stand. */
  get order() {
    const byLabel = new Map(this.rows.map((row) => [row.label, row]));
    const { order } = this.question.entry;
    return order.length ? order.flatMap((label) => byLabel.get(label) ?? []) : this.rows;
  }

  /** Only the current row takes a Tab, so that Tab reaches the next question. @param {Row | undefined} current */
  follow(current) {
    for (const row of current ? this.rows : []) row.node.tabIndex = row === current ? 0 : -1;
  }

  paint() {
    const nodes = this.order.map(({ node }) => node);
    const focused = closest(".rank-row", document.activeElement);
    // A node that is moved loses the focus, so the others are moved round the one that has it.
    for (const [at, node] of nodes.entries()) {
      while (node === focused && this.list.children[at] !== node) this.list.append(this.list.children[at]);
      if (this.list.children[at] !== node) this.list.children[at].before(node);
    }
    this.paintPlaces();
    this.notes.paint();
  }

  paintPlaces() {
    for (const [at, { node }] of this.order.entries()) node.classList.toggle("placed", at < this.placed);
  }

  focusTarget() {
    return this.order[0].node;
  }

  /** @param {Row} row @param {number} place @param {number} placed */
  move(row, place, placed = 0) {
    const order = moved(this.order, row, place);
    this.placed = placed;
    row.node.focus({ preventScroll: true });
    this.question.edit({ order: order.map(({ label }) => label) });
    focusOn(row.node);
    announce(t("script.ranked", { label: row.label, place: order.indexOf(row) + 1, total: order.length }));
  }

  /** @param {import("#js/questions/number-keys.js").Typed} typed @param {number} before How many were placed. */
  putNext({ first, isWhole }, before) {
    const row = this.rows[first];
    const placed = placedAfter(this.order, row, before);
    if (isWhole) this.move(row, placed - 1, placed);
    else this.placed = before;
  }

  confirm() {
    if (!this.question.isDeferred) this.question.edit({});
    goOn(this.question.page);
  }

  /** @param {string} key @param {HTMLElement} target @param {KeyboardEvent} event @returns {KeyAction | undefined} */
  key(key, target, event) {
    const forNotes = this.notes.key(key, target, event);
    if (forNotes || isTextField(target)) return forNotes;
    const keys = /** @type {string[]} */ (this.question.facts.data);
    const byNumber = this.numbers.action(event, keys, this.placed, (...typed) => this.putNext(...typed));
    if (byNumber) return byNumber;
    const row = this.notes.rowAt(target);
    if (row?.node !== target) return undefined;
    const { order } = this;
    const at = order.indexOf(row);
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: order.length - 1 }[key];
    if (to === undefined) return key === "Enter" ? () => this.confirm() : undefined;
    if (!order[to]) return repeating(() => {});
    return repeating(() => (event.shiftKey ? this.move(row, to) : focusOn(order[to].node)));
  }
}

/** @param {Question<Fields>} question */
export const mount = (question) => new Rank(question);
