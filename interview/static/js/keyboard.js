// The keys. One that something nearer has handled (`preventDefault`) is left alone.
import { labelAt, OPTION, openNote, pick, WRITE_IN } from "./choice.js";
import { current, focusOn, goOn, goToUnanswered, revealFirst, stopsOf } from "./focus.js";
import { $, $$, data, emit, form, isMac, onAction } from "./page.js";
import { edit, questionAt } from "./questions.js";

/** @typedef {import("./answers.js").Question} Question */

const TEXT = 'textarea, select, input:not([type="radio"], [type="checkbox"])';
// Found once: a search at every key would go through all the cards.
const dialogs = $$("dialog");
/** The key that last acted. While it is held, it does nothing more, wherever the focus has gone. */
let held = "";

/** @param {KeyboardEvent} event @param {string} hotkey */
function matches(event, hotkey) {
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

/** @param {Question} question @param {HTMLElement} from @param {number} step */
function moveAmongOptions(question, from, step) {
  const stops = stopsOf(question);
  const index = stops.findIndex((stop) => stop.closest(".option") === from.closest(".option"));
  const next = stops.at((Math.max(index, step < 0 ? 0 : -1) + step) % stops.length);
  if (next) focusOn(next);
}

/** @param {Question} question @param {HTMLElement} row */
function pickByDigit(question, row) {
  const label = labelAt(question, row);
  focusOn($(label === undefined ? WRITE_IN : OPTION, row));
  if (label === undefined) return;
  pick(question, label, question.type === "single" || !question.entry.picks.includes(label));
  if (question.type === "single") goOn(1);
}

/** @param {Question} question @param {HTMLElement} target */
function confirm(question, target) {
  const label = labelAt(question, target);
  if (question.type === "multi") edit(question, {});
  else if (label !== undefined || question.entry.write_in) pick(question, label, true);
  goOn(1);
}

/** What a key does in a choice question. @param {string} key @param {Question} question @param {HTMLInputElement} target */
function inChoice(key, question, target) {
  const onOption = target.matches(OPTION);
  const inFilter = target.matches(".filter");
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (step && (onOption || inFilter || target.matches(`${WRITE_IN}, .option-tools *`))) {
    return () => moveAmongOptions(question, target, step);
  }
  if (key === "Enter" && inFilter) return () => moveAmongOptions(question, target, 1);
  if (key === "Enter" && (onOption || target.matches(WRITE_IN))) return () => confirm(question, target);
  if (key === "Enter" && target.matches(".note")) return () => goOn(1);
  if (target.matches(TEXT)) return undefined;
  const row = /^[1-9]$/.test(key) && $(`[data-digit="${key}"]`, question.card);
  if (row) return () => pickByDigit(question, row);
  if (key === "/" && $(".filter", question.card)) return () => focusOn($(".filter", question.card));
  if (!onOption) return undefined;
  if (key === " " || key === "x") return () => pick(question, labelAt(question, target), !target.checked);
  return key === "n" ? () => openNote(target) : undefined;
}

/** @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
function actionFor(event) {
  const target = /** @type {HTMLInputElement} */ (event.target);
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const dialog = dialogs.find(({ open }) => open);
  const typing = target.matches(TEXT);
  const combined = event.ctrlKey || event.metaKey || event.altKey;
  if (matches(event, data.hotkey) && (combined || !typing)) return () => emit("do:theme");
  if (key === "Escape" && dialog?.id === "exit-dialog") return () => emit("do:cancel");
  if (key === "Escape" && dialog) return () => dialog.close();
  // Not `form.hidden`: reading a form's property first looks for a control of that name among all of them.
  if (dialog || $("#form:is([hidden], [inert])")) return undefined;
  if (key === "Escape") return () => emit("do:leave");
  if (key === "Enter" && (event.ctrlKey || event.metaKey)) return () => emit("do:submit");
  if (combined || (event.shiftKey && key === "Enter")) return undefined;
  if (key === "?" && !typing) return () => emit("do:keys");
  if (/^(.|Enter|Arrow.*)$/.test(key) && revealFirst()) return () => {};
  const question = target === document.body && key !== " " ? current() : questionAt(target);
  const inOptions = question?.labels.length ? inChoice(key, question, target) : undefined;
  if (inOptions) return inOptions;
  if (key === "Enter" && target.matches("input.typed")) return () => confirmTyped(question);
  if (typing) return undefined;
  return { ArrowRight: () => goOn(1), ArrowLeft: () => goOn(-1), u: goToUnanswered }[key];
}

/** @param {Question | undefined} question */
function confirmTyped(question) {
  if (question?.entry.text) edit(question, {});
  goOn(1);
}

document.addEventListener("keydown", (event) => {
  // Autofill sends keydown with no key.
  if (!event.key || event.isComposing || event.keyCode === 229) return;
  if (event.repeat && event.key === held) return event.preventDefault();
  const action = event.defaultPrevented ? undefined : actionFor(event);
  held = action || event.defaultPrevented ? event.key : "";
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) action();
});

// Some browsers tick a box when Space comes up, which would undo what it did going down.
document.addEventListener("keyup", (event) => event.key === " " && held === " " && event.preventDefault());
form.addEventListener("submit", (/** @type {Event} */ event) => event.preventDefault());

onAction("keys", () => $("#keys-dialog").showModal());
onAction("close", (source) => source.closest("dialog")?.close());
if (isMac) for (const key of $$("kbd.mod")) key.textContent = key.textContent.replace("Ctrl", "⌘");
