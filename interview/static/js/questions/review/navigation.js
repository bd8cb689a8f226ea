// The sections of what is reviewed, which are a diff's files or a document's headings, and the list of them.
import { $, $$, element, find } from "#js/dom.js";
import { jump, viewport } from "#js/focus.js";
import { repeating } from "#js/keyboard.js";
import { layout, ROOMY } from "#js/questions/review/files.js";
import { firstRow } from "#js/questions/review/lines.js";

/** @import { KeyAction } from "#js/question.js" */
/** @import { Place } from "#js/questions/review/entry.js" */
/** @import { Subject } from "#js/questions/review/subject.js" */

export class Navigation {
  /** The section that is being read. */
  index = 0;
  /** Where the page stood after the last jump. The last sections may be too short to reach the top. */
  #jumpedTo = -1;

  /** @param {Subject} subject @param {AbortSignal} signal */
  constructor(subject, signal) {
    const { root, files } = subject;
    this.subject = subject;
    this.list = find(":scope > .contents", root);
    this.links = this.list ? $$("a", this.list, HTMLAnchorElement) : [];
    this.headings = files.all.length ? [] : this.links.map(({ hash }) => firstRow($(hash, root)));
    this.toggle = find(":scope > .subject-bar > .toggle-contents", root);
    this.roomy = matchMedia(ROOMY);

    const showIfWanted = () => this.show(this.roomy.matches && !layout.get("no-contents"));
    showIfWanted();
    this.roomy.addEventListener("change", showIfWanted, { signal });
    this.toggle?.addEventListener("click", () => {
      const isShown = root.dataset.contents !== "shown";
      this.show(isShown);
      if (isShown && this.roomy.matches) layout.delete("no-contents");
      else if (this.roomy.matches) layout.set("no-contents", { at: Date.now() });
    });
    for (const [index, link] of this.links.entries()) {
      link.addEventListener("click", (event) => {
        event.preventDefault();
        if (!this.roomy.matches) this.show(false);
        files.all[index]?.fold(false);
        this.go(index);
      });
    }
    addEventListener("scroll", () => this.follow(), { signal, passive: true });
    // The bars of the page change in height with their notices, and ours stay just clear of them.
    const bars = new ResizeObserver(() => {
      const height = getComputedStyle($("#top")).position === "sticky" ? $("#top").offsetHeight : 0;
      for (const each of $$(".subject-bar, .contents, .diff-header", root))
        each.style.setProperty("--top", `${height}px`);
    });
    bars.observe($("#top"));
    signal.addEventListener("abort", () => bars.disconnect());
    this.setCurrent(0);
  }

  /** Headings go by their lines, which a document has in either of its views. */
  get sections() {
    const { files, lines } = this.subject;
    return files.all.length
      ? files.all.map((file) => file.root)
      : this.headings.map((row) => lines.blocks[lines.indexOf(row)]);
  }

  /** @param {boolean} isShown */
  show(isShown) {
    this.subject.root.dataset.contents = isShown ? "shown" : "hidden";
    this.toggle?.setAttribute("aria-expanded", String(isShown));
  }

  follow() {
    if (this.subject.root.hidden || Math.abs(scrollY - this.#jumpedTo) < 2) return;
    const line = viewport().top + 110;
    const next = this.sections.findIndex((section) => section.getBoundingClientRect().top > line);
    this.setCurrent(Math.max(0, (next < 0 ? this.sections.length : next) - 1));
  }

  /** @param {number} index */
  setCurrent(index) {
    const { list, links } = this;
    const link = links[index];
    if (link?.hasAttribute("aria-current")) return;
    links[this.index]?.removeAttribute("aria-current");
    this.index = index;
    link?.setAttribute("aria-current", "true");
    // Not `scrollIntoView`, which would move the page too.
    if (!list || !link || !(index || list.scrollTop)) return;
    const above = link.offsetTop - list.scrollTop;
    if (above < 0 || above + link.offsetHeight > list.clientHeight)
      list.scrollTop = link.offsetTop - list.clientHeight / 2;
  }

  /** Brings a section to the top, with the cursor on its first line. @param {number} index */
  go(index) {
    const section = this.sections[index];
    if (!section) return;
    const first = section.matches("[data-at]")
      ? section
      : find(":scope:not(.folded) [data-at]:not(.hunk)", section);
    if (first) this.subject.cursor.moveTo(first);
    else find("input", section)?.focus({ preventScroll: true });
    jump(() => {
      section.scrollIntoView({ block: "start" });
      this.#jumpedTo = scrollY;
      this.setCurrent(index);
    });
  }

  /** The section that has the focus if that is in sight, and else the one at the top. */
  current() {
    const { cursor, files } = this.subject;
    const block = cursor.block === document.activeElement ? cursor.current() : undefined;
    if (!block) return this.index;
    const file = files.around(block);
    return file ? files.all.indexOf(file) : this.sectionAt(firstRow(block));
  }

  /** The heading above a document's line. @param {number} row */
  sectionAt(row) {
    return this.sections.findLastIndex((heading) => firstRow(heading) <= row);
  }

  /** Shows beside each section how many comments it has. @param {Place[]} comments */
  count(comments) {
    const { files, lines, views } = this.subject;
    const indexes = files.all.map(({ index }) => index);
    const sections = (this.links.length ? comments : []).map((place) =>
      lines.document ? this.sectionAt(place.rows?.[0] ?? 0) : indexes.indexOf(views.fileOf(place)),
    );
    for (const [index, link] of this.links.entries()) {
      const count = sections.filter((each) => each === index).length;
      find(".tally", link)?.remove();
      if (count) $("bdi", link).after(element("span", { className: "tally" }, String(count)));
    }
  }

  /** Ticks the file as viewed and goes to the next, or takes the tick back. */
  toggleViewed() {
    const { files } = this.subject;
    const index = this.current();
    const isViewed = !files.all[index].tick?.checked;
    files.setViewed(files.all[index], isViewed);
    this.go(isViewed ? Math.min(index + 1, files.all.length - 1) : index);
  }

  /** @param {string} key @returns {KeyAction | undefined} */
  key(key) {
    const step = { "]": 1, "[": -1 }[key];
    if (step && this.links.length) return repeating(() => this.go(this.current() + step));
    if (key === "Escape" && !this.roomy.matches && this.toggle?.ariaExpanded === "true")
      return () => this.show(false);
    return key === "v" && this.subject.files.all[0]?.tick ? () => this.toggleViewed() : undefined;
  }
}
