// With dir="auto", Chromium takes quadratic time over a text area's text. So a long one gets a fixed direction.

/** As `LONG_TEXT` in `rendering/environment.py`. */
const LONG_TEXT = 20_000;
const STARTS_RIGHT_TO_LEFT = /^\P{L}*(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/u;

/** Call it before the field gets that text. @param {HTMLTextAreaElement} field @param {string} text */
export function fixDirection(field, text) {
  if (text.length < LONG_TEXT || ["ltr", "rtl"].includes(field.dir)) return;
  field.dir = STARTS_RIGHT_TO_LEFT.test(text.slice(0, LONG_TEXT)) ? "rtl" : "ltr";
}

export function mount() {
  addEventListener("beforeinput", ({ target, data }) => {
    if (target instanceof HTMLTextAreaElement && data) fixDirection(target, target.value + data);
  });
}
