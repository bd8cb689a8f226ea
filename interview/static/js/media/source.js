// The switch "Source" of a rendered document.
import { $, element, find } from "#js/dom.js";
import { t } from "#js/words.js";

/** Control and format characters, and the fillers that look like nothing. A joiner or a selector is part of an emoji. */
const UNSEEN =
  /((?![\t\n]|\r\n|(?<=\P{ASCII})(?:\u200c|\u200d|\ufe0f))[\p{Cc}\p{Default_Ignorable_Code_Point}\u2028\u2029])/u;

/** The text, with a mark on each character that can't be seen. @param {string} text */
export function marked(text) {
  return text.split(UNSEEN).map((part, at) => {
    if (at % 2 === 0) return part;
    const code = part.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
    return element("span", { className: "control", "data-code": `U+${code}` }, part);
  });
}

/** @param {() => unknown} swap Changes to the other view. */
export function sourceSwitch(swap) {
  const toggle = element(
    "button",
    { type: "button", className: "toggle-source", role: "switch", "aria-checked": "false" },
    t("script.source"),
  );
  toggle.addEventListener("click", () => {
    toggle.setAttribute("aria-checked", String(toggle.getAttribute("aria-checked") === "false"));
    swap();
  });
  return toggle;
}

/** For a document that takes no comments. @param {HTMLElement} preview */
export function mountPreview(preview) {
  const rendered = $(":scope > .prose", preview);
  const source = element("pre", { dir: "ltr" });
  for (const part of marked(preview.dataset.source ?? "")) source.append(part);
  const bar = find(":scope > .code-title", preview) ?? element("div", { className: "code-title" });
  preview.prepend(bar);
  bar.append(
    sourceSwitch(() => (rendered.isConnected ? rendered.replaceWith(source) : source.replaceWith(rendered))),
  );
}
