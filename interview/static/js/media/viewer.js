// The dialog that shows a picture, a diagram or a mock-up enlarged, and flips to those beside it.
import { element } from "#js/dom.js";
import { panZoom } from "#js/media/pan-zoom.js";
import { t } from "#js/words.js";

const ZOOM_STEP = 1.5;
/** How far a small picture is blown up at first. */
const MAX_FIRST_SCALE = 2;
/** What fitted it into its card. The rest of a diagram's style is its colours. */
const SIZING = ["width", "height", "min-width", "max-width", "max-height", "margin-bottom", "transform"];

/** The buttons that enlarge: those of all options, or else those of the card's own media. @param {Element} opener */
function openersBeside(opener) {
  const inOption = Boolean(opener.closest(".option-media"));
  const all = (opener.closest(inOption ? ".answer" : ".files, .card") ?? opener).querySelectorAll(".zoom");
  const alike = [...all].filter(
    (other) =>
      other.getClientRects().length &&
      Boolean(other.closest(".option-media")) === inOption &&
      other.closest(".files") === opener.closest(".files"),
  );
  return alike.includes(opener) ? alike : [opener];
}

/** @param {Element} opener @returns {HTMLElement | SVGElement | null} */
const pictureOf = (opener) =>
  opener.querySelector("img, svg") ?? opener.closest(".media")?.querySelector("iframe") ?? null;

/** @param {Element} opener @param {Element} picture */
function titleOf(opener, picture) {
  const caption = opener.closest(".media")?.querySelector("figcaption")?.textContent;
  const option = opener.closest(".option-media")?.getAttribute("data-label");
  const name =
    picture.getAttribute("alt") ??
    picture.getAttribute("title") ??
    picture.querySelector("title")?.textContent;
  return [option, caption].filter(Boolean).join(" · ") || name || "";
}

/** @param {Element} picture */
function naturalSize(picture) {
  if (picture instanceof SVGSVGElement && picture.viewBox.baseVal.width) return picture.viewBox.baseVal;
  if (picture instanceof HTMLImageElement && picture.naturalWidth) {
    return { width: picture.naturalWidth, height: picture.naturalHeight };
  }
  return picture.getBoundingClientRect();
}

/** @param {string} symbol @param {string} name @param {() => unknown} onclick */
const tool = (symbol, name, onclick) =>
  element("button", { type: "button", title: name, "aria-label": name, onclick }, symbol);

class Viewer {
  #openers;
  #at;
  /** @type {import("#js/media/pan-zoom.js").PanZoom | null} */
  #view = null;
  #slide = new AbortController();
  #title = element("h2", { dir: "auto", "aria-live": "polite" });
  #position = element("span", { className: "hint" });
  #stage = element("div", { className: "stage", tabIndex: 0 });
  #pick = element("button", { type: "button", onclick: () => this.#pickOption() });
  #zoomTools = element(
    "div",
    {},
    tool("−", t("script.zoom_out"), () => this.#zoomBy(1 / ZOOM_STEP)),
    tool("+", t("script.zoom_in"), () => this.#zoomBy(ZOOM_STEP)),
    element("button", { type: "button", onclick: () => this.#fit() }, t("script.zoom_fit")),
  );
  #dialog = element("dialog", { className: "viewer", "aria-label": t("script.viewer") });

  /** @param {Element} opener */
  constructor(opener) {
    this.#openers = openersBeside(opener);
    this.#at = this.#openers.indexOf(opener);
  }

  open() {
    const flipTools = element(
      "div",
      { hidden: this.#openers.length < 2 },
      tool("←", t("script.previous"), () => this.#flip(-1)),
      this.#position,
      tool("→", t("script.next"), () => this.#flip(1)),
    );
    const close = element(
      "button",
      { type: "button", onclick: () => this.#dialog.close() },
      t("script.viewer_close"),
    );
    const bar = element(
      "div",
      { className: "viewer-bar" },
      this.#title,
      this.#zoomTools,
      flipTools,
      this.#pick,
      close,
    );
    this.#dialog.append(bar, this.#stage);
    this.#dialog.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
      event.stopPropagation(); // The form's own keys must not answer from behind the dialog.
      if (!(event.ctrlKey || event.metaKey || event.altKey) && this.#press(event.key)) event.preventDefault();
    });
    this.#dialog.addEventListener("close", () => {
      this.#slide.abort();
      this.#dialog.remove();
    });
    document.body.append(this.#dialog);
    this.#dialog.showModal();
    this.#show();
    this.#stage.focus();
  }

  /** Whether the key did something. With one picture, the arrows are left to pan. @param {string} key */
  #press(key) {
    if (this.#openers.length > 1 && key === "ArrowLeft") this.#flip(-1);
    else if (this.#openers.length > 1 && key === "ArrowRight") this.#flip(1);
    else if (key === "+" || key === "=") this.#zoomBy(ZOOM_STEP);
    else if (key === "-") this.#zoomBy(1 / ZOOM_STEP);
    else if (key === "0") this.#fit();
    else if (key === "Escape") this.#dialog.close();
    else return false;
    return true;
  }

  /** @param {number} step */
  #flip(step) {
    this.#at = (this.#at + step + this.#openers.length) % this.#openers.length;
    this.#show();
  }

  /** @param {number} factor */
  #zoomBy(factor) {
    this.#view?.zoomTo(this.#view.scale * factor);
  }

  #fit() {
    this.#view?.zoomTo(this.#view.fit);
  }

  get #input() {
    const option = this.#openers[this.#at].closest(".option-media")?.parentElement;
    return option?.querySelector("input") ?? null;
  }

  /** One pick ends a single choice. Of several, the person may want more. */
  #pickOption() {
    const input = this.#input;
    if (input?.type === "radio") {
      this.#dialog.close();
      input.focus();
      if (!input.checked) input.click();
    } else {
      input?.click();
      this.#showPick();
    }
  }

  #showPick() {
    const input = this.#input;
    this.#pick.hidden = !input;
    this.#pick.className = input?.checked ? "" : "primary";
    this.#pick.textContent = t(input?.checked ? "script.viewer_picked" : "script.viewer_pick");
  }

  #show() {
    const opener = this.#openers[this.#at];
    const original = pictureOf(opener);
    if (!original) return;
    this.#slide.abort();
    this.#slide = new AbortController();
    const { signal } = this.#slide;
    const picture = /** @type {HTMLElement | SVGElement} */ (original.cloneNode(true));
    for (const name of SIZING) picture.style.removeProperty(name);
    picture.removeAttribute("inert");
    const hadFocus =
      this.#stage.contains(document.activeElement) || this.#zoomTools.contains(document.activeElement);
    this.#stage.replaceChildren(picture);
    if (hadFocus) this.#stage.focus();
    this.#stage.classList.toggle("paper", Boolean(original.closest(".diagram.paper")));
    this.#title.textContent = titleOf(opener, original);
    this.#position.textContent = `${this.#at + 1} / ${this.#openers.length}`;
    this.#zoomTools.hidden = picture instanceof HTMLIFrameElement;
    this.#showPick();

    if (picture instanceof HTMLIFrameElement) {
      this.#view = null;
      /** @param {MessageEvent} message */
      const passOn = ({ source, data }) =>
        source === picture.contentWindow && document.activeElement === picture && this.#press(data?.key);
      addEventListener("message", passOn, { signal });
      return;
    }
    const size = naturalSize(original);
    this.#view = panZoom(this.#stage, picture, size, signal);
    const { width, height } = original.getBoundingClientRect();
    const inPage = Math.min(width / size.width, height / size.height);
    const least = picture instanceof SVGSVGElement ? Math.max(1, inPage) : inPage;
    this.#view.zoomTo(Math.max(least, Math.min(this.#view.fit, MAX_FIRST_SCALE)));
    this.#stage.scrollTo(0, 0);
  }
}

/** Shows what a `.zoom` button stands for. @param {Element} opener */
export function enlarge(opener) {
  if (!document.querySelector("dialog.viewer[open]")) new Viewer(opener).open();
}
