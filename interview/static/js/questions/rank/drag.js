// Dragging a list's rows. A finger drags by the grip, or after resting on a row, and otherwise scrolls the page.
import { $$, closest } from "#js/dom.js";
import { viewport } from "#js/focus.js";

/** A press that moves less is a click. */
const SLOP = 5;
const HOLD_MS = 300;
/** How near to a bar the page starts to scroll. */
const EDGE = 32;

/** One row on its way. The rows only seem to move, until it is dropped. */
class Drag {
  /** @param {HTMLElement} list @param {HTMLElement} row @param {number} y */
  constructor(list, row, y) {
    this.list = list;
    this.row = row;
    this.rows = $$(":scope > *", list);
    this.from = this.place = this.rows.indexOf(row);
    const { top } = list.getBoundingClientRect();
    this.bottoms = this.rows.map((each) => each.getBoundingClientRect().bottom - top);
    this.start = y - top;
    this.room = row.offsetHeight + (parseFloat(getComputedStyle(list).rowGap) || 0);
    list.classList.add("dragging");
    row.classList.add("dragged");
  }

  /** @param {number} y The pointer's, in the window. */
  follow(y) {
    const { rows, from } = this;
    const { top, bottom, height } = this.list.getBoundingClientRect();
    const view = viewport();
    if (y < view.top + EDGE && top < view.top) scrollBy(0, (y - view.top - EDGE) / 3);
    else if (y > view.bottom - EDGE && bottom > view.bottom) scrollBy(0, (y - view.bottom + EDGE) / 3);
    const within = Math.max(0, Math.min(height, y - top));
    this.place = Math.min(rows.length - 1, this.bottoms.filter((end) => end < within).length);
    for (const [at, row] of rows.entries()) {
      const shift = at > from && at <= this.place ? -1 : Number(at < from && at >= this.place);
      row.style.translate = `0 ${at === from ? within - this.start : shift * this.room}px`;
    }
  }

  end() {
    this.list.classList.remove("dragging");
    this.row.classList.remove("dragged");
    for (const row of this.rows) row.style.translate = "";
  }
}

/**
 * @param {HTMLElement} list @param {(row: HTMLElement, place: number) => void} drop
 * @param {AbortSignal} signal Ends a drag that is under way.
 */
export function makeSortable(list, drop, signal) {
  /** @type {Drag | undefined} */
  let drag;
  list.addEventListener("touchmove", (event) => drag && event.preventDefault(), { passive: false });
  list.addEventListener("contextmenu", (event) => drag && event.preventDefault());

  list.addEventListener("pointerdown", (down) => {
    const row = closest(".rank-row", down.target);
    if (!row || !down.isPrimary || down.button || closest("a, button, textarea, .rank-content", down.target))
      return;
    const pressed = new AbortController();
    const options = { signal: pressed.signal, capture: true };
    const mustRest = down.pointerType === "touch" && !closest(".rank-grip", down.target);
    let y = down.clientY;

    const begin = () => {
      if (pressed.signal.aborted) return;
      const own = new Drag(list, row, down.clientY);
      drag = own;
      const frame = () => {
        if (drag !== own) return;
        own.follow(y);
        requestAnimationFrame(frame);
      };
      frame();
    };
    const finish = () => {
      pressed.abort();
      drag?.end();
      drag = undefined;
    };
    /** @param {PointerEvent} event */
    const move = (event) => {
      if (event.pointerId !== down.pointerId) return;
      y = event.clientY;
      if (!drag && Math.abs(y - down.clientY) > SLOP) (mustRest ? finish : begin)();
    };
    /** @param {PointerEvent} event */
    const release = (event) => {
      if (event.pointerId !== down.pointerId) return;
      const done = drag;
      done?.follow(event.clientY);
      finish();
      if (done && done.place !== done.from) drop(row, done.place);
    };
    /** Any key gives up the drag, and `Esc` does no more than that. @param {KeyboardEvent} event */
    const giveUp = (event) => {
      if (drag && event.key === "Escape") event.stopPropagation();
      finish();
    };

    if (mustRest) setTimeout(begin, HOLD_MS);
    addEventListener("pointermove", move, options);
    addEventListener("pointerup", release, options);
    addEventListener("pointercancel", finish, options);
    addEventListener("keydown", giveUp, options);
    signal.addEventListener("abort", finish, options);
  });
}
