// Choosing lines by keyboard. The cursor is the real focus, so a screen reader reads the line that it is on.
import { closest, find } from "#js/dom.js";
import { isInView, viewport } from "#js/focus.js";
import { repeating } from "#js/keyboard.js";
import { firstRow, isOn } from "#js/questions/review/lines.js";

/** @import { KeyAction } from "#js/question.js" */
/** @import { Subject } from "#js/questions/review/subject.js" */

export class Cursor {
  /** The block that it was on last. @type {HTMLElement | undefined} */
  block;
  /** The other end of the range, while Shift makes one. @type {HTMLElement | undefined} */
  anchor;

  /** @param {Subject} subject */
  constructor(subject) {
    this.subject = subject;
    this.lines = subject.lines;
    subject.lines.root.addEventListener("focusout", ({ relatedTarget }) => {
      if (relatedTarget !== this.block) this.dropRange();
    });
  }

  /** The top of what can be read, below the bars that stay on the screen. */
  get top() {
    const bar = find(":scope.long > .subject-bar", this.subject.root)?.offsetHeight ?? 0;
    return viewport().top + bar * (this.subject.root.matches(".diff") ? 2 : 1);
  }

  /** The cursor's block if the person can see it, and else the first that they can. */
  current() {
    const { block, lines, top } = this;
    if (block && isShown(block) && isInView(block)) return block;
    // A chunk that is far away isn't laid out, and measuring a row of it would force that.
    const index = lines.search((each) => {
      const around = isShown(each) ? closest(".diff-chunk", each) : closest(".diff-file", each);
      const box = around?.getBoundingClientRect();
      if (box && (!isShown(each) || box.bottom <= top || box.top >= top)) return box.top >= top;
      return each.getBoundingClientRect().top >= top - 1;
    });
    return this.from(index, 1) ?? this.from(index - 1, -1);
  }

  /** The first block that takes comments, from an index on. @param {number} index @param {number} step */
  from(index, step) {
    const { blocks } = this.lines;
    for (let at = index; blocks[at]; at += step)
      if (isOn(blocks[at]) && isShown(blocks[at])) return blocks[at];
    return undefined;
  }

  /** @param {HTMLElement | undefined} block @param {ScrollLogicalPosition} where */
  moveTo(block, where = "nearest") {
    if (!block) return;
    this.block = block;
    block.tabIndex = -1;
    block.focus({ preventScroll: true });
    block.scrollIntoView({ block: where, inline: "start" });
  }

  /** @param {number} step @param {boolean} extending */
  step(step, extending) {
    const { lines, subject } = this;
    const here = this.current();
    if (!here) return;
    const next =
      here === document.activeElement ? this.from(lines.indexOf(firstRow(here)) + step, step) : here;
    if (extending) this.anchor ??= here;
    else this.dropRange();
    getSelection()?.removeAllRanges();
    this.moveTo(next);
    if (this.anchor) subject.choose(lines.between(this.anchor, next ?? here));
    subject.comments.dropDraft();
  }

  dropRange() {
    if (this.anchor) this.subject.choose();
    this.anchor = undefined;
  }

  /** The selected text, or else the range or the line at the cursor. */
  comment() {
    const { lines, anchor } = this;
    const selected = lines.selected();
    const here = selected ? undefined : anchor ? this.block : this.current();
    this.subject.views.open(selected ?? (here && lines.between(anchor ?? here, here)));
  }

  /** @param {string} key @param {HTMLElement} target @param {KeyboardEvent} event @returns {KeyAction | undefined} */
  key(key, target, event) {
    const isHere = target === this.block || target === this.lines.root;
    // With text selected, Shift and an arrow go on selecting.
    const arrow = isHere && getSelection()?.isCollapsed && { ArrowDown: 1, ArrowUp: -1 }[key];
    const step = arrow || { j: 1, k: -1 }[key];
    if (step) return repeating(() => this.step(step, event.shiftKey));
    if (key === "e" && this.subject.files.all.length)
      return () => this.subject.files.around(this.current())?.show([0, Infinity]);
    if (key === "c" || (key === "Enter" && target === this.block)) return () => this.comment();
    return key === "Escape" && this.anchor ? () => this.dropRange() : undefined;
  }
}

/** @param {HTMLElement} block */
const isShown = (block) => !closest(".folded, .prose details:not([open]) > :not(summary)", block);
