// A list of buttons that drops from another button: a card's "More", and the header's menu.
import { $, $$, closest, fromTemplate } from "#js/dom.js";

export class Menu {
  /** The button under which it is open. @type {HTMLElement | undefined} */
  toggle;

  /** @param {string} template The id of its list. @param {string} action That of the buttons which open it. */
  constructor(template, action) {
    this.list = fromTemplate(template);
    this.list.addEventListener("keydown", (event) => this.press(event));
    // Before the item acts, so that a dialog gives the focus back to a button that is still there.
    this.list.addEventListener("click", () => this.toggle?.focus({ preventScroll: true }));
    for (const name of ["click", "focusin"]) {
      addEventListener(name, ({ target }) => {
        if (closest(`[data-do="${action}"]`, target)) return;
        if (name === "click" || closest(".menu", target) !== this.list) this.close();
      });
    }
  }

  /** Opens it under this button, or closes it if it is open there. @param {HTMLElement} toggle */
  open(toggle) {
    const wasOpen = toggle === this.toggle;
    this.close();
    if (wasOpen) return toggle.focus();
    this.toggle = toggle;
    toggle.setAttribute("aria-expanded", "true");
    toggle.after(this.list);
    $("button:not([hidden])", this.list).focus({ preventScroll: true });
    if (!toggle.closest("#top")) this.list.scrollIntoView({ block: "nearest" });
  }

  close() {
    this.toggle?.setAttribute("aria-expanded", "false");
    this.toggle = undefined;
    this.list.remove();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const items = $$("button:not([hidden])", this.list);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const index = items.indexOf(closest("button", event.target) ?? this.list);
    if (step) items.at((index + step) % items.length)?.focus();
    else if (event.key === "Escape") {
      this.toggle?.focus({ preventScroll: true });
      this.close();
    } else if (!/^\d$/.test(event.key)) return;
    event.preventDefault();
  }
}
