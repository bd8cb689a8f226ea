// The keys that work everywhere. A question's type gets its turn first, and a key that something nearer has
// handled (`preventDefault`) is left alone.
import { $, $$, closest, find, isComposing, isTextField } from "#js/dom.js";
import { focusOn, go, goOn, isInView, jump, nextWith, turnPage } from "#js/focus.js";

/** @import { Page } from "#js/page.js" */
/** @import { KeyAction, Question } from "#js/question.js" */

const LINE = 48;
const ANSWERING_KEY = /^(.|Enter|ArrowRight|Backspace|Delete)$/;
const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];

/**
 * Whether a key press is a setting's hotkey, such as "mod+shift+l".
 * @param {Pick<KeyboardEvent, "key" | "code" | "shiftKey" | "altKey" | "ctrlKey" | "metaKey">} event @param {string} hotkey
 */
export function isHotkey(event, hotkey) {
  const parts = hotkey.toLowerCase().split("+");
  const key = parts.pop() ?? "";
  const has = (/** @type {string[]} */ ...names) => names.some((name) => parts.includes(name));
  const mod = has("mod") && (event.ctrlKey || event.metaKey);
  return (
    [event.key, event.code.replace(/^(Key|Digit)/, "")].some((name) => key && name.toLowerCase() === key) &&
    event.shiftKey === has("shift") &&
    event.altKey === has("alt", "option") &&
    (mod || (!has("mod") && event.ctrlKey === has("ctrl", "control") && event.metaKey === has("cmd", "meta")))
  );
}

/** An action that goes on while its key is held. @param {() => unknown} action @returns {KeyAction} */
export const repeating = (action) => Object.assign(action, { repeats: true });

/** Among the body's own children, since a search at every key would go through all the cards. */
const openDialog = () =>
  [...document.body.children].filter((each) => each instanceof HTMLDialogElement).find(({ open }) => open);

class Keyboard {
  /** The key that last acted. While it is held, it does nothing more, wherever the focus has gone. */
  held = "";
  /** Whether Space has turned a page. It then goes on doing only that, until another key or a click. */
  isPaging = false;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    /** The control that has the focus on load, until the first key. */
    this.unseen = document.activeElement;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    // Autofill sends keydown with no key.
    if (!event.key || MODIFIERS.includes(event.key)) return;
    if (isComposing(event)) return;
    const action = event.defaultPrevented ? undefined : this.actionFor(event);
    if (event.repeat && event.key === this.held && !action?.repeats) return event.preventDefault();
    this.held = action || event.defaultPrevented ? event.key : "";
    this.unseen = null;
    this.isPaging &&= event.key === " ";
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || action.repeats) action();
  }

  /** @param {KeyboardEvent} event @returns {KeyAction | undefined} */
  actionFor(event) {
    const { page } = this;
    const target = closest("*", event.target) ?? document.body;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const dialog = openDialog();
    const typing = isTextField(target) || target instanceof HTMLSelectElement;
    const combined = event.ctrlKey || event.metaKey || event.altKey;
    if (isHotkey(event, page.hotkey) && (combined || !typing)) return () => page.act("theme");
    if (key === "Escape" && dialog)
      return () => (dialog.id === "exit-dialog" ? page.act("cancel") : dialog.close());
    // Not `form.hidden`: reading a form's property first looks for a control of that name among all of them.
    if (dialog || find("#form:is([hidden], [inert])")) return undefined;
    if (key === "Enter" && (event.ctrlKey || event.metaKey)) return () => page.act("submit");
    if (combined || (event.shiftKey && key === "Enter")) return undefined;
    if (key === "?" && !typing) return () => page.act("keys");

    const question = target === document.body && key !== " " ? page.current : page.questionAt(target);
    const own = question?.controls.key?.(key, target, event);
    const action = own?.reads ? own : ((question && this.scrolling(question, key, target, event)) ?? own);
    if (action) return action;
    if (key === "Escape") return () => page.act("leave");
    if (typing) return undefined;
    if (question?.isAsked && page.takesRemarks && (key === "m" || key === "n")) {
      return () => page.act(key === "m" ? "more" : "note", question.card);
    }
    if (key === "u") return () => go(nextWith(page, "open"));
    return { ArrowRight: () => goOn(page, 1), ArrowLeft: () => goOn(page, -1) }[key];
  }

  /**
   * While the controls are out of view, the person is reading, and a key must not answer for them.
   * @param {Question} question @param {string} key @param {HTMLElement} target @param {KeyboardEvent} event
   */
  scrolling(question, key, target, event) {
    const answer = closest(".answer", target);
    if (!answer) return undefined;
    const isWriting = isTextField(target) && target.value !== "" && question.entry.touched;
    if (key === " " && !isWriting) {
      if (isInView(target) && (isTextField(target) || !this.isPaging)) return undefined;
      return repeating(() => {
        this.isPaging = true;
        turnPage(event);
      });
    }
    const step = { ArrowDown: LINE, ArrowUp: -LINE }[key];
    if (step) return isWriting || isInView(answer) ? undefined : repeating(() => scrollBy(0, step));
    // In a field, typing scrolls by itself. But Enter would confirm what is prefilled.
    const answers = isTextField(target) ? key === "Enter" && !isWriting : ANSWERING_KEY.test(key);
    // A digit names its option, but these take whichever has the focus.
    const isBlind = target === this.unseen || ["Enter", "x", "Backspace", "Delete"].includes(key);
    return answers && isBlind && !isInView(target) ? () => jump(() => focusOn(target)) : undefined;
  }
}

/** @param {Page} page */
export function mount(page) {
  const keyboard = new Keyboard(page);
  document.addEventListener("keydown", (event) => keyboard.press(event));
  // Some browsers tick a box when Space comes up, which would undo what it did going down.
  document.addEventListener(
    "keyup",
    (event) => event.key === " " && keyboard.held === " " && event.preventDefault(),
  );
  document.addEventListener("pointerdown", () => {
    keyboard.isPaging = false;
  });

  page.onAction("keys", () => $("#keys-dialog", document, HTMLDialogElement).showModal());
  if (/Mac|iP/.test(navigator.platform)) {
    for (const key of $$("kbd.mod")) key.textContent = key.textContent.replace("Ctrl", "⌘");
  }
}
