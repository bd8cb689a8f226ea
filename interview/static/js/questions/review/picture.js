// An image under review: a click marks a point, and a drag a box. Both are kept in the image's own pixels.
import { $, $$, closest, element } from "#js/dom.js";
import { repeating } from "#js/keyboard.js";
import { announce, t } from "#js/words.js";

/** @import { KeyAction } from "#js/question.js" */
/** @import { Comments, Surface } from "#js/questions/review/comments.js" */
/** @import { Box, Pair, Place } from "#js/questions/review/entry.js" */

/** A pointer that moves less than this many screen pixels has clicked. */
const SLOP = 4;
/** How many presses of an arrow cross the image's width. */
const STEPS = 50;
const MAX_ZOOM = 8;

/** @param {Pair} a @param {Pair} b @returns {Box} */
const boxBetween = (a, b) => [
  Math.min(a[0], b[0]),
  Math.min(a[1], b[1]),
  Math.abs(a[0] - b[0]),
  Math.abs(a[1] - b[1]),
];

/** In percent, so that it follows the image's size. @param {HTMLElement} spot @param {Box} box @param {Pair} size */
function position(spot, box, size) {
  const [left, top, width, height] = box.map((length, at) => `${(100 * length) / size[at % 2]}%`);
  Object.assign(spot.style, { left, top, width, height });
  spot.classList.toggle("point", !box[2] && !box[3]);
}

/** @implements {Surface} */
export class Picture {
  /** The box that is being made, by its two corners. @type {{from: Pair, to: Pair} | undefined} */
  corners;
  /** By comment id. @type {Map<string, HTMLElement>} */
  marks = new Map();
  /** How many times as wide it is as when it fits. */
  zoom = 1;
  /** The comment that is being written. On a narrow screen its box stands right under its mark. */
  active = "";
  outline = element("span", { className: "spot drawing-spot", hidden: true });

  /** @param {HTMLElement} root @param {Comments} comments */
  constructor(root, comments) {
    this.root = root;
    this.comments = comments;
    this.index = Number(root.dataset.image);
    this.spots = $(".spots", root);
    this.image = $("img", root, HTMLImageElement);
    this.spots.append(this.outline);
    this.mountPointer();
    this.spots.addEventListener(
      "focus",
      () => this.spots.matches(":focus-visible") && this.nudge(0, 0, true),
    );
    this.spots.addEventListener("blur", () => {
      this.outline.hidden = true;
    });
    for (const name of ["focusin", "focusout"]) root.addEventListener(name, () => this.paint());
    for (const button of $$("[data-zoom]", root))
      button.addEventListener("click", () => this.zoomBy(2 ** Number(button.dataset.zoom)));
    const leave = (/** @type {MouseEvent} */ { target }) => {
      if (this.active && !closest(".review-comment, .spots, .comment-list, .answer-reply", target))
        this.leave();
    };
    addEventListener("click", leave, { signal: comments.question.signal });
  }

  /** About the middle of what is seen. @param {number} factor */
  zoomBy(factor) {
    const pan = $(".pan", this.root);
    const before = this.spots.offsetWidth;
    const middle = [pan.scrollLeft + pan.clientWidth / 2, pan.scrollTop + pan.clientHeight / 2];
    const zoom = Math.min(Math.max(this.zoom * factor, 1), MAX_ZOOM);
    this.spots.style.width = zoom > 1 ? `${(before / this.zoom) * zoom}px` : "";
    this.root.classList.toggle("zoomed", zoom > 1);
    this.zoom = zoom;
    const grown = this.spots.offsetWidth / before;
    pan.scrollTo(middle[0] * grown - pan.clientWidth / 2, middle[1] * grown - pan.clientHeight / 2);
  }

  leave() {
    this.active = "";
    for (const box of $$(".beside-mark", this.root)) box.classList.remove("beside-mark");
  }

  /** @param {Place} place @param {HTMLElement} conversation */
  showEarlier({ box, size }, { dataset: { last = "" } }) {
    if (!box || !size || this.spots.querySelector(`[data-earlier="${last}"]`)) return;
    position(
      this.spots.appendChild(element("span", { className: "spot earlier", "data-earlier": last })),
      box,
      size,
    );
  }

  /** The server gives that of an SVG which has only a `viewBox`. @returns {Pair} */
  get size() {
    const [width, height] = this.root.dataset.size?.split(" ").map(Number) ?? [];
    return [width || this.image.naturalWidth, height || this.image.naturalHeight];
  }

  /** @param {number} x @param {number} y @returns {Pair} */
  clamped(x, y) {
    const [width, height] = this.size;
    return [Math.round(Math.min(Math.max(x, 0), width)), Math.round(Math.min(Math.max(y, 0), height))];
  }

  /** @param {number} x @param {number} y In the window. */
  pixelAt(x, y) {
    const [shown, [width, height]] = [this.image.getBoundingClientRect(), this.size];
    return this.clamped(((x - shown.left) * width) / shown.width, ((y - shown.top) * height) / shown.height);
  }

  mountPointer() {
    const { spots } = this;
    /** @type {{event: PointerEvent, from: Pair, moved: boolean} | undefined} */
    let press;
    spots.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !event.isPrimary || !this.image.naturalWidth) return;
      press = { event, from: this.pixelAt(event.clientX, event.clientY), moved: false };
      spots.setPointerCapture(event.pointerId);
    });
    spots.addEventListener("pointermove", ({ clientX, clientY }) => {
      if (!press) return;
      press.moved ||= Math.hypot(clientX - press.event.clientX, clientY - press.event.clientY) > SLOP;
      if (press.moved) this.draw(press.from, this.pixelAt(clientX, clientY));
    });
    spots.addEventListener("pointerup", () => {
      if (!press) return;
      const { event, from, moved } = press;
      press = undefined;
      const id = moved ? undefined : closest(".spot", event.target)?.dataset.comment;
      const existing = this.comments.shown.find((comment) => comment.id === id);
      if (existing) return this.comments.go(existing);
      if (!moved) this.draw(from, from);
      this.comment();
    });
    // The finger has turned out to be scrolling.
    spots.addEventListener("pointercancel", () => {
      press = undefined;
      this.outline.hidden = true;
    });
    // After a tap this comes last, and would take the focus from the new comment.
    spots.addEventListener("mousedown", (event) => event.preventDefault());
    spots.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  }

  /** @param {Pair} from @param {Pair} to */
  draw(from, to) {
    this.corners = { from, to };
    this.outline.hidden = false;
    position(this.outline, boxBetween(from, to), this.size);
  }

  /** Moves the keyboard's point, or with `extending` one corner of its box. @param {number} x @param {number} y @param {boolean} extending */
  nudge(x, y, extending) {
    if (!this.image.naturalWidth) return;
    const shown = this.image.getBoundingClientRect();
    const middle = (Math.max(shown.top, 0) + Math.min(shown.bottom, innerHeight)) / 2;
    const start = this.pixelAt(shown.left + shown.width / 2, middle);
    const { from, to } = this.corners ?? { from: start, to: start };
    const step = Math.max(1, this.size[0] / STEPS);
    const moved = this.clamped(to[0] + x * step, to[1] + y * step);
    this.draw(extending ? from : moved, moved);
    if (!x && !y) return;
    this.outline.scrollIntoView({ block: "nearest" });
    announce(t("script.at_pixel", { x: moved[0], y: moved[1] }));
  }

  comment() {
    if (!this.corners) return;
    const { from, to } = this.corners;
    this.corners = { from: to, to };
    this.outline.hidden = true;
    this.comments.open({ image: this.index, box: boxBetween(from, to), size: this.size });
  }

  /** @param {Place} place */
  locate({ box }) {
    return { file: this.root.dataset.name, box };
  }

  holder() {
    return $(".spot-comments", this.root);
  }

  reveal() {}

  focus() {
    this.leave();
    this.spots.focus({ preventScroll: true });
  }

  paint() {
    const { shown, boxes } = this.comments;
    const before = this.marks;
    this.marks = new Map();
    for (const [at, { id, box, size, image = 0 }] of shown.entries()) {
      if (!box || !size || image !== this.index) continue;
      const spot =
        before.get(id) ?? this.spots.appendChild(element("span", { className: "spot", "data-comment": id }));
      spot.dataset.label = String(at + 1);
      const editor = boxes.get(id)?.root;
      spot.classList.toggle("active", editor?.contains(document.activeElement));
      position(spot, box, size);
      if (editor?.contains(document.activeElement) && id !== this.active && !closest(".replies", editor)) {
        this.leave();
        this.active = id;
        const bottom = Math.min(
          spot.getBoundingClientRect().bottom,
          $(".pan", this.root).getBoundingClientRect().bottom,
        );
        editor.style.setProperty("--below", `${bottom - this.root.getBoundingClientRect().top}px`);
        editor.classList.add("beside-mark");
      }
      this.marks.set(id, spot);
    }
    for (const [id, spot] of before) if (!this.marks.has(id)) spot.remove();
  }

  /** @param {string} key @param {KeyboardEvent} event @returns {KeyAction | undefined} */
  key(key, event) {
    const arrow = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key];
    if (arrow) return repeating(() => this.nudge(arrow[0], arrow[1], event.shiftKey));
    const factor = { "+": 2, "=": 2, "-": 0.5 }[key];
    if (factor) return () => this.zoomBy(factor);
    if (key !== "c" && key !== "Enter") return undefined;
    return () => {
      this.nudge(0, 0, true);
      this.comment();
    };
  }
}
