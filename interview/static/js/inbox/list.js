// The open and the unfinished interviews.
import { $, $$, element, find, setText } from "#js/dom.js";
import { cells, notice, showAges } from "#js/inbox/rows.js";
import { isReachable } from "#js/line.js";
import { announce, t } from "#js/words.js";

/** @typedef {import("#js/inbox/rows.js").Origin & {round: number | null, status: string, token: string}} Row */
/** @typedef {{rows: {waiting: Row[], unfinished: Row[]}, now: number}} Update */

const AGE_MS = 20_000;
/** Without keys, a focused row would only look as if it had been picked. */
const hasKeys = () => !matchMedia("(pointer: coarse)").matches;

/** @param {Row} row */
function item(row) {
  const tags = [
    row.round && t("inbox.round", { count: row.round }),
    row.status !== "open" && t(`inbox.status_${row.status}`),
  ];
  const href = `../${row.token}/?interview=${row.id}`;
  const link = element(
    "a",
    { className: "line", href },
    ...cells(row, { tags: tags.filter(Boolean).join(" · ") }),
  );
  link.addEventListener("click", async (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    // With a `viewer`, a form holds back the keys that were meant for the list.
    if (await isReachable()) location.assign(event.detail ? href : `${href}&viewer=other`);
    else notice("offline", t("inbox.offline"), "interview inbox");
  });
  return element("li", { "data-row": JSON.stringify(row) }, link);
}

/** Rows that stay aren't touched, so they keep the focus and a click that has begun. @param {HTMLElement} list @param {Row[]} rows */
function fill(list, rows) {
  const wanted = new Map(rows.map((row) => [JSON.stringify(row), row]));
  for (const old of $$("li", list)) if (!wanted.has(old.dataset.row ?? "")) old.remove();
  for (const [at, [key, row]] of [...wanted].entries()) {
    const there = list.children[at];
    if (there?.getAttribute("data-row") !== key) list.insertBefore(item(row), there ?? null);
  }
  while (list.children.length > wanted.size) list.lastElementChild?.remove();
}

export class List {
  view = $("#waiting-view");
  /** The ids of the open interviews, once they are known. @type {string[] | undefined} */
  #ids;
  /** How far the server's clock is ahead of the browser's. */
  #skew = 0;

  constructor() {
    setInterval(() => showAges(this.view, Date.now() + this.#skew), AGE_MS);
  }

  /** Shows the rows, and says whether an interview has come. @param {Update} update */
  show({ rows: { waiting, unfinished }, now }) {
    const focused = $$("#waiting .line").findIndex((line) => line.contains(document.activeElement));
    fill($("#waiting"), waiting);
    fill($("#unfinished"), unfinished);
    this.#skew = now * 1000 - Date.now();
    showAges(this.view, now * 1000);
    $("#empty").hidden = waiting.length > 0;
    $("#unfinished-section").hidden = !unfinished.length;
    setText($("#count"), waiting.length ? String(waiting.length) : "");
    document.title = waiting.length ? `(${waiting.length}) ${t("inbox.title")}` : t("inbox.title");
    if (document.activeElement === document.body && !this.view.hidden && hasKeys()) {
      const lines = $$("#waiting .line");
      (lines[Math.max(0, focused)] ?? lines.at(-1))?.focus({ preventScroll: true });
    }
    const arrived = waiting.filter(({ id }) => this.#ids && !this.#ids.includes(id));
    this.#ids = waiting.map(({ id }) => id);
    if (arrived.length) announce(t("inbox.arrived", { title: arrived.map(({ title }) => title).join(", ") }));
    return arrived.length > 0;
  }

  focus() {
    if (hasKeys()) find("#waiting .line")?.focus();
  }
}
