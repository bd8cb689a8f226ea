// A page under review. It works as it would anywhere, until the person asks to point at an element.
// Its frame is the author's, so what it says is taken as text, and only while the person is pointing.

import { $, $$, find } from "#js/dom.js";
import { watchHeldScripts } from "#js/media/held-scripts.js";
import { layout } from "#js/questions/review/files.js";

/** @import { Comments, Surface } from "#js/questions/review/comments.js" */
/** @import { Place } from "#js/questions/review/entry.js" */

/** A desktop's page is laid out at least so wide, and scaled down to fit. */
const DESKTOP = 1024;
const PHONE = 390;

/** @param {unknown} value @param {number} length */
const text = (value, length) =>
  typeof value === "string" ? value.slice(0, length).replace(/\p{Surrogate}/gu, "") : "";

/** @implements {Surface} */
export class Prototype {
  isPointing = false;
  width = layout.get("phone") || innerWidth < 2 * PHONE ? "phone" : "";
  /** What the frame was last told. */
  #told = "";

  /** @param {HTMLElement} root @param {Comments} comments */
  constructor(root, comments) {
    const { signal, card } = comments.question;
    this.root = root;
    this.comments = comments;
    this.index = Number(root.dataset.image);
    this.frame = $("iframe", root, HTMLIFrameElement);
    this.stage = $(".stage", root);
    this.pointer = $(".point", root);
    this.source = $(".toggle-page", root);
    card.classList.toggle("hides-lines", "hasLines" in root.dataset || card.matches(".hides-lines"));
    this.pointer.addEventListener("click", () => this.point(!this.isPointing));
    this.source.addEventListener("click", () => this.showSource(!this.stage.hidden));
    for (const button of $$("[data-width]", root)) {
      button.addEventListener("click", () => {
        this.width = button.dataset.width ?? "";
        if (this.width) layout.set("phone", { at: Date.now() });
        else layout.delete("phone");
        this.fit();
      });
    }
    const observer = new ResizeObserver(() => this.fit());
    observer.observe(this.stage);
    signal.addEventListener("abort", () => observer.disconnect());
    const onMessage = (/** @type {MessageEvent} */ { source, data }) =>
      source === this.frame.contentWindow && this.hear(data ?? {});
    addEventListener("message", onMessage, { signal });
    for (const name of ["focusin", "focusout"]) root.addEventListener(name, () => this.paint());
    watchHeldScripts();
  }

  fit() {
    const { clientWidth, clientHeight } = this.stage;
    const width = this.width ? PHONE : Math.max(DESKTOP, clientWidth);
    const zoom = Math.min(1, clientWidth / width) || 1;
    Object.assign(this.frame.style, { width: `${width}px`, height: `${clientHeight / zoom}px`, scale: zoom });
    for (const button of $$("[data-width]", this.root))
      button.ariaPressed = String(button.dataset.width === this.width);
  }

  /** @param {boolean} isShown */
  showSource(isShown) {
    const own = find(".page-source", this.root);
    this.source.setAttribute("aria-checked", String(isShown));
    this.stage.hidden = isShown;
    if (own) own.hidden = !isShown;
    else this.comments.question.card.classList.toggle("hides-lines", !isShown);
  }

  /** @param {boolean} isPointing */
  point(isPointing) {
    this.isPointing = isPointing;
    this.pointer.ariaPressed = String(isPointing);
    if (isPointing) this.showSource(false);
    this.paint();
    if (isPointing) this.frame.focus();
  }

  /** @param {Record<string, unknown>} message */
  hear({ ready, key, selector, page, lines, quote }) {
    if (ready) {
      this.#told = "";
      return this.paint();
    }
    if (!this.isPointing) return;
    if (key === "Escape") {
      this.point(false);
      return this.focus();
    }
    if (!text(selector, 1)) return;
    const [first, last] = Array.isArray(lines) ? lines : [];
    const hasLines = [first, last].every((line) => Number.isInteger(line) && line > 0 && line < 2 ** 31);
    const element = {
      selector: text(selector, 2000),
      page: text(page, 1000),
      lines: hasLines ? [first, last] : undefined,
    };
    this.point(false);
    this.comments.open(/** @type {Place} */ ({ image: this.index, element, quote: text(quote, 600) }));
  }

  /** @param {Place} place */
  locate({ element, quote }) {
    const { name = "", page = "" } = this.root.dataset;
    const file = element?.page ? name.slice(0, name.length - page.length) + element.page : name;
    return { file, lines: element?.lines, selector: element?.selector, quote };
  }

  holder() {
    return $(".spot-comments", this.root);
  }

  reveal() {
    this.showSource(false);
  }

  focus() {
    this.pointer.focus({ preventScroll: true });
  }

  /** The frame is told where the comments are, and never what they say. */
  paint() {
    const { shown, boxes } = this.comments;
    const marks = shown.flatMap(({ id, element, image = 0 }, at) => {
      const isActive = boxes.get(id)?.root.contains(document.activeElement);
      return element && image === this.index ? [{ ...element, number: at + 1, isActive }] : [];
    });
    const message = { isPointing: this.isPointing, marks };
    if (JSON.stringify(message) !== this.#told) this.frame.contentWindow?.postMessage(message, "*");
    this.#told = JSON.stringify(message);
  }
}
