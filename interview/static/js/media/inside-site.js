// Runs inside the frame of a page that has its own files, before its scripts: lets the person point at an element.
{
  const page = document.currentScript?.dataset.page ?? "";
  const tell = parent.postMessage.bind(parent);

  // A sandbox has no storage, and most pages would stop at the error.
  for (const name of ["localStorage", "sessionStorage"]) {
    const items = /** @type {Record<string, unknown>} */ (
      Object.create({
        getItem: (/** @type {string} */ key) => (Object.hasOwn(items, key) ? String(items[key]) : null),
        setItem: (/** @type {string} */ key, /** @type {unknown} */ value) =>
          void Object.assign(items, { [key]: String(value) }),
        removeItem: (/** @type {string} */ key) => void delete items[key],
        clear: () => void Object.keys(items).map((key) => delete items[key]),
        key: (/** @type {number} */ at) => Object.keys(items)[at] ?? null,
        get length() {
          return Object.keys(items).length;
        },
      })
    );
    Object.defineProperty(window, name, { value: items });
  }

  /** @typedef {{selector: string, page?: string, number: number, isActive: boolean}} Mark */
  /** @type {{isPointing: boolean, marks: Mark[]}} */
  let state = { isPointing: false, marks: [] };
  /** @type {Element | undefined} */
  let pointed;
  const layer = document.createElement("interview-marks");
  const drawn = layer.attachShadow({ mode: "closed" });
  layer.style.cssText = "all: initial; position: fixed; z-index: 2147483647; pointer-events: none";

  /** @param {Element} element @returns {string} */
  const selectorOf = (element) => {
    const { id, localName, classList, parentElement } = element;
    const own =
      CSS.escape(localName) +
      [...classList]
        .slice(0, 2)
        .map((name) => `.${CSS.escape(name)}`)
        .join("");
    const isOnly = (/** @type {string} */ selector) => document.querySelectorAll(selector).length === 1;
    const unique = [id ? `#${CSS.escape(id)}` : own, own].find(isOnly);
    if (unique || !parentElement) return unique ?? own;
    const alike = [...parentElement.children].filter((each) => each.localName === localName);
    const place =
      alike.filter((each) => each.matches(own)).length > 1
        ? `:nth-of-type(${alike.indexOf(element) + 1})`
        : "";
    return `${selectorOf(parentElement)} > ${own}${place}`;
  };

  /** @param {Element} element */
  const pick = (element) => {
    const bare = /** @type {Element} */ (element.cloneNode());
    bare.removeAttribute("data-source-lines");
    // biome-ignore lint/performance/useDomNodeTextContent: the quote is what the person sees
    const words = element instanceof HTMLElement ? element.innerText : element.textContent;
    const quote = words?.trim() || bare.outerHTML.replace(/<\/[^<>]+>$/, "");
    const lines = element.getAttribute("data-source-lines")?.split(" ").map(Number);
    tell({ selector: selectorOf(element), page, lines, quote }, "*");
  };

  /** @param {Element | null | undefined} element @param {string} label @param {boolean} isFilled */
  const outline = (element, label, isFilled) => {
    const { left, top, width, height } = element?.getBoundingClientRect() ?? new DOMRect();
    if (!width && !height) return [];
    const [box, badge] = [document.createElement("div"), document.createElement("span")];
    box.style.cssText = `position: fixed; left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px;
      outline: 2px solid #e5175c; outline-offset: -1px; background: ${isFilled ? "#e5175c22" : "none"}`;
    badge.style.cssText = `position: absolute; top: ${top < 18 ? 0 : -18}px; left: -1px; padding: 0 5px;
      background: #d10f51; color: #fff; font: 600 12px/18px system-ui; white-space: nowrap`;
    badge.textContent = label;
    box.append(badge);
    return [box];
  };

  const own = () => state.marks.filter((mark) => (mark.page ?? "") === page);
  /** @param {Mark} mark */
  const elementOf = ({ selector }) => {
    try {
      return document.querySelector(selector);
    } catch {
      return null;
    }
  };
  let timer = 0;
  // Again and again, since the page may move its elements at any time.
  const draw = () => {
    clearTimeout(timer);
    const marks = own().flatMap((mark) => outline(elementOf(mark), String(mark.number), mark.isActive));
    drawn.replaceChildren(...marks, ...outline(pointed, pointed?.localName ?? "", true));
    if (!state.isPointing && !own().length) return layer.remove();
    if (!layer.isConnected) document.documentElement.append(layer);
    timer = setTimeout(draw, 200);
  };
  addEventListener("scroll", draw, true);
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || !data?.marks) return;
    state = data;
    layer.toggleAttribute("data-pointing", state.isPointing);
    pointed = undefined;
    const active = own().find(({ isActive }) => isActive);
    const box = active && elementOf(active)?.getBoundingClientRect();
    // Not `scrollIntoView`, which would move the form too.
    if (box && (box.bottom < 0 || box.top > innerHeight)) scrollBy(0, box.top - innerHeight / 3);
    draw();
  });

  /** The arrows go through the elements that show, in the source's order. @param {number} step */
  const move = (step) => {
    const all = [...document.querySelectorAll("body *")].filter((each) => each.getClientRects().length);
    pointed = all[Math.max(0, (pointed ? all.indexOf(pointed) : -1) + step)] ?? pointed;
    pointed?.scrollIntoView({ block: "nearest" });
  };

  // First of all listeners, so that the page never learns of a click that was meant as pointing.
  for (const name of [
    "pointermove",
    "pointerdown",
    "pointerup",
    "mousedown",
    "mouseup",
    "click",
    "keydown",
  ]) {
    const listener = (/** @type {Event} */ event) => {
      if (!state.isPointing || !event.isTrusted) return;
      const key = event instanceof KeyboardEvent ? event.key : "";
      const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[key];
      if (key && !step && key !== "Enter") return;
      event.stopImmediatePropagation();
      event.preventDefault();
      if (step) move(step);
      else if (!key && event.target instanceof Element) pointed = event.target;
      // A disabled control gets no click.
      const isDone =
        name === "click" || key === "Enter" || (name === "pointerup" && pointed?.closest(":disabled"));
      if (isDone && pointed) pick(pointed);
      draw();
    };
    addEventListener(name, listener, true);
  }
  addEventListener("DOMContentLoaded", () => tell({ ready: true }, "*"));
}
