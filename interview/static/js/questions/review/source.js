// The source of a document under review. Both views name the same lines, so a comment holds in either.
import { $, element, find } from "#js/dom.js";
import { marked, sourceSwitch } from "#js/media/source.js";
import { firstRow } from "#js/questions/review/lines.js";

/** @import { Subject } from "#js/questions/review/subject.js" */

/** @param {string} text @param {number} row @param {number} number */
function line(text, row, number) {
  const margin = element("span", { className: "new" }, String(number));
  return element("div", { className: "source-line", "data-at": String(row) }, margin, ...marked(text));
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
  const toggle = sourceSwitch(() => {
    const reading = lines.root.getBoundingClientRect().top < cursor.top ? cursor.current() : undefined;
    const top = reading?.getBoundingClientRect().top ?? 0;
    source ??= sourceView(data);
    const [leaving, coming] = rendered.isConnected ? [rendered, source] : [source, rendered];
    leaving.replaceWith(coming);
    subject.viewChanged();
    const same = reading && lines.blocks[lines.indexOf(firstRow(reading))];
    if (same) scrollBy(0, same.getBoundingClientRect().top - top);
  });
  const bar = find(":scope > .subject-bar", root) ?? element("div", { className: "subject-bar" });
  if (!bar.parentElement) root.prepend(bar);
  bar.insertBefore(toggle, find(".finish", bar) ?? null);
  // A click on a summary's number starts a comment, and must not fold it away.
  rendered.addEventListener("click", (event) => {
    if (event.target instanceof Element && event.target.matches("summary > .new")) event.preventDefault();
  });
}
