// The switch "Source" of a rendered document. Both views name the same lines, so a comment holds in either.
import { $, element, find } from "#js/dom.js";
import { firstRow } from "#js/questions/review/lines.js";
import { t } from "#js/words.js";

/** @import { Subject } from "#js/questions/review/subject.js" */

/** Control and format characters, and the fillers that look like nothing. A joiner or a selector is part of an emoji. */
const UNSEEN =
  /((?!\t|(?<=\P{ASCII})(?:\u200c|\u200d|\ufe0f))[\p{Cc}\p{Default_Ignorable_Code_Point}\u2028\u2029])/u;

/** @param {string} text @param {number} row @param {number} number */
function line(text, row, number) {
  const parts = text.split(UNSEEN).map((part, at) => {
    if (at % 2 === 0) return part;
    const code = part.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
    return element("span", { className: "control", "data-code": `U+${code}` }, part);
  });
  const margin = element("span", { className: "new" }, String(number));
  return element("div", { className: "source-line", "data-at": String(row) }, margin, ...parts);
}

/** @param {import("#js/questions/review/lines.js").DocumentData} data */
function sourceView({ source, first }) {
  const view = element("div", { className: "prose source", dir: "ltr" });
  for (const [at, text] of source.entries()) view.append(line(text, at + 1, first + at));
  return view;
}

/** @param {Subject} subject */
export function mountSource(subject) {
  const { lines, root, cursor } = subject;
  const data = lines.document;
  if (!data) return;
  const rendered = $(".prose", lines.root);
  /** @type {HTMLElement | undefined} */
  let source;
  const toggle = element(
    "button",
    { type: "button", className: "toggle-source", role: "switch", "aria-checked": "false" },
    t("script.source"),
  );
  const bar = find(":scope > .subject-bar", root) ?? element("div", { className: "subject-bar" });
  if (!bar.parentElement) root.prepend(bar);
  bar.insertBefore(toggle, find(".finish", bar) ?? null);

  toggle.addEventListener("click", () => {
    const reading = lines.root.getBoundingClientRect().top < cursor.top ? cursor.current() : undefined;
    const top = reading?.getBoundingClientRect().top ?? 0;
    source ??= sourceView(data);
    const [leaving, coming] = rendered.isConnected ? [rendered, source] : [source, rendered];
    leaving.replaceWith(coming);
    toggle.setAttribute("aria-checked", String(coming === source));
    subject.viewChanged();
    const same = reading && lines.blocks[lines.indexOf(firstRow(reading))];
    if (same) scrollBy(0, same.getBoundingClientRect().top - top);
  });
  // A click on a summary's number starts a comment, and must not fold it away.
  rendered.addEventListener("click", (event) => {
    if (event.target instanceof Element && event.target.matches("summary > .new")) event.preventDefault();
  });
}
