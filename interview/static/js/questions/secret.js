// A key or a password. It is in this page's memory and the server's, and `question_types/secret.py` has the rules.
import { $, setText, setValue } from "#js/dom.js";
import { goOn } from "#js/focus.js";
import { t } from "#js/words.js";

/** @import { Controls, Question } from "#js/question.js" */

/** @typedef {{text: string, typed_at: number, held: boolean}} Fields */

/** @type {Fields} */
export const blank = { text: "", typed_at: 0, held: false };
export const privateFields = ["text"];

const MASK = "••••••••";

// A password field drops line breaks, which a private key has. In the field, two noncharacters stand for them.
const toField = (/** @type {string} */ text) => text.replaceAll("\n", "\ufdd0").replaceAll("\r", "\ufdd1");
const fromField = (/** @type {string} */ text) => text.replaceAll("\ufdd0", "\n").replaceAll("\ufdd1", "\r");

/** What the dots hide, and may be a slip. @param {string} text */
function remarksOn(text) {
  const lines = text.trim().split("\n").length;
  const remarks = [
    lines > 1 && t("script.secret_lines", { count: lines }),
    text !== text.trim() && t("script.secret_padded"),
  ];
  return remarks.filter(Boolean).join(" ");
}

/** @param {Question<Fields>} question @returns {Controls<Fields>} */
export function mount(question) {
  const { card, page } = question;
  const field = $(".typed", card, HTMLInputElement);
  const clear = $(".clear", card);
  const { placeholder } = field;
  const isThere = () => Boolean(question.entry.text) || question.entry.held;
  const isLost = () => question.entry.touched && question.entry.typed_at > 0 && !isThere();

  function read() {
    const text = fromField(field.value);
    return text ? { text, typed_at: Math.max(Date.now(), question.entry.typed_at + 1), held: false } : blank;
  }

  /** @param {Event} event @param {string | null | undefined} text */
  function keepLineBreaks(event, text) {
    if (!text || toField(text) === text) return;
    event.preventDefault();
    field.setRangeText(toField(text), field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
    question.edit(read());
  }

  field.addEventListener("input", () => question.edit(read()));
  field.addEventListener("paste", (event) => keepLineBreaks(event, event.clipboardData?.getData("text")));
  field.addEventListener("beforeinput", (event) => keepLineBreaks(event, event.data));
  clear.addEventListener("click", () => {
    question.edit(blank);
    field.focus();
  });
  // A server that has just started has only what was on disk.
  page.on(
    "online",
    () => question.entry.text && !question.entry.held && question.annotate({}),
    question.signal,
  );

  return {
    paint() {
      const { text, held } = question.entry;
      const isElsewhere = held && !text;
      setValue(field, toField(text));
      field.placeholder = isElsewhere ? MASK : placeholder;
      field.classList.toggle("held", isElsewhere);
      setText($(".secret-state", card), isElsewhere ? t("script.secret_held") : remarksOn(text));
      clear.hidden = !isThere() && !isLost();
      if (isLost()) question.revealProblem();
    },
    given: () => (isThere() ? [MASK] : []),
    focusTarget: () => field,
    forCopy: () => ({ secret: (isThere() || isLost()) && "left out of this text" }),
    key(key, target) {
      if (target !== field) return undefined;
      if (key === "Enter") return () => goOn(page);
      const erases = ["Backspace", "Delete"].includes(key) && !field.value && (isThere() || isLost());
      return erases ? () => question.edit(blank) : undefined;
    },
  };
}
