// One file of a diff: its rows, of which some may be left out, and for markdown its rendered view.
import { $, $$, closest, element, find } from "#js/dom.js";
import { open, STEP, spanOf } from "#js/questions/review/gaps.js";
import { firstRow, isOn } from "#js/questions/review/lines.js";

/** @import { Pair, Place } from "#js/questions/review/entry.js" */
/** @import { Files } from "#js/questions/review/files.js" */

export class File {
  /** @param {HTMLElement} root @param {Files} files */
  constructor(root, files) {
    this.root = root;
    this.files = files;
    /** Its place among all the review's files. */
    this.index = Number(root.dataset.index);
    this.body = $(":scope > .diff-body", root);
    this.rows = $(":scope > .rows", this.body);
    this.rendered = find(":scope > .rendered", this.body);
    this.tick = find(":scope > .diff-header input", root, HTMLInputElement);
    // The view that isn't shown stays out of the page, so that its blocks aren't found.
    if (this.rendered) this.rows.remove();
    this.rows.hidden = false;
    if (this.tick) this.tick.disabled = false;
    this.tick?.addEventListener("change", () => files.setViewed(this, Boolean(this.tick?.checked)));
    root.addEventListener("click", ({ target }) => this.click(closest("button", target)));
  }

  /** @param {HTMLElement | undefined} button */
  click(button) {
    const gap = closest(".gap", button);
    if (gap) {
      const [first, last] = spanOf(gap);
      /** @type {Record<string, Pair>} */
      const spans = { top: [first, first + STEP - 1], bottom: [last - STEP + 1, last], all: [first, last] };
      this.show(spans[button?.dataset.show ?? "all"]);
    } else if (button?.matches(".fold, .unfold")) {
      this.fold(!this.root.matches(".folded"));
      find(".fold", this.root)?.focus();
    } else if (button?.matches(".toggle-rendered")) this.toggleRendered(button);
  }

  /** @param {boolean} isFolded */
  fold(isFolded) {
    this.root.classList.toggle("folded", isFolded);
    find(":scope > .diff-header > .fold", this.root)?.setAttribute("aria-expanded", String(!isFolded));
  }

  /** Brings these rows out of their gaps. @param {Pair} rows */
  show([first, last]) {
    const gaps = $$(":scope > .gap", this.rows).filter(
      (gap) => spanOf(gap)[0] <= last && spanOf(gap)[1] >= first,
    );
    if (gaps.length) this.files.adopt(gaps.flatMap((gap) => open(gap, [first, last])));
  }

  /** The rows of a place, whichever view is shown. @param {Place} place */
  rowsOf({ rows = [0, 0], side }) {
    this.show(rows);
    const isInside = (/** @type {HTMLElement} */ row) => firstRow(row) >= rows[0] && firstRow(row) <= rows[1];
    return $$(".diff-row", this.rows).filter((row) => isInside(row) && isOn(row, side));
  }

  /** @param {HTMLElement} toggle */
  async toggleRendered(toggle) {
    if (!this.rendered) {
      const innerHTML = await this.files.part(this, "rendered");
      if (typeof innerHTML !== "string" || !innerHTML || this.rendered) return;
      const prose = element("div", { className: "prose", innerHTML });
      this.rendered = element("div", { className: "rendered document" }, prose);
      const { rendered, files } = this;
      import("#js/media/main.js").then(({ mountMedia }) => mountMedia(rendered, files.question.signal));
    }
    const [leaving, coming] = this.rows.isConnected ? [this.rows, this.rendered] : [this.rendered, this.rows];
    leaving.replaceWith(coming);
    toggle.setAttribute("aria-checked", String(coming === this.rows));
    this.fold(false);
    this.files.subject.viewChanged();
    if (this.root.getBoundingClientRect().top < 0) this.root.scrollIntoView({ block: "start" });
  }
}
