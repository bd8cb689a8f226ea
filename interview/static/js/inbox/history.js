// Past answers, searched as the person types.
import { $, element, setText } from "#js/dom.js";
import { cells, dateOf, tag } from "#js/inbox/rows.js";
import { send } from "#js/line.js";
import { t } from "#js/words.js";

/** @typedef {{text: string, label?: string}} Line */
/** @typedef {{question: string, how: string, answer: Line[], remarks: Line[]}} Answer */
/** @typedef {import("#js/inbox/rows.js").Origin & {comment: string | null, answers: Answer[]}} Past */

const DELAY_MS = 120;
const GIST_LENGTH = 200;

/** @param {Line} line */
const words = ({ label, text }) => (label ? `${label}: ${text}` : text);

/** @param {Answer} answer */
function described({ question, how, answer, remarks }) {
  const mark =
    how === "answered" && answer.length ? "" : tag(t(how === "default" ? "inbox.default" : "inbox.skipped"));
  return [
    element("dt", { dir: "auto" }, question),
    element("dd", { dir: "auto" }, answer.map(words).join("\n"), answer.length ? " " : "", mark),
    ...remarks.map((line) => element("dd", { className: "remark", dir: "auto" }, words(line))),
  ];
}

/** @param {Past} past @param {boolean} open */
function item(past, open) {
  // A default is nobody's answer, and there is no room here to say so.
  const given = past.answers.flatMap(({ how, answer }) => (how === "answered" ? answer.map(words) : []));
  const gist = given.join(", ").slice(0, GIST_LENGTH);
  const when = dateOf(past.created, { dateStyle: "medium" });
  const summary = element("summary", { className: "head" }, ...cells(past, { gist, when }));
  const list = element("dl", {}, ...past.answers.flatMap(described));
  if (past.comment)
    list.append(element("dt", {}, t("inbox.comment")), element("dd", { dir: "auto" }, past.comment));
  const facts = element(
    "p",
    { className: "hint" },
    [dateOf(past.created), past.project, past.id].join(" · "),
  );
  const body = element("div", { className: "past" }, list.children.length ? list : "", facts);
  return element("li", {}, element("details", { open }, summary, body));
}

export class History {
  view = $("#history-view");
  field = $("#search", document, HTMLInputElement);
  list = $("#history");
  #request = new AbortController();

  constructor() {
    let timer = 0;
    this.field.addEventListener("input", () => {
      clearTimeout(timer);
      timer = setTimeout(() => this.search(), DELAY_MS);
    });
    $("#more").addEventListener("click", () => this.search(this.list.children.length));
  }

  /** @param {number} skip How many are shown already, and stay. */
  async search(skip = 0) {
    this.#request.abort();
    this.#request = new AbortController();
    const { signal } = this.#request;
    const q = this.field.value.trim();
    try {
      const response = await send(`history?${new URLSearchParams({ q, skip: String(skip) })}`, { signal });
      /** @type {{total: number, found: Past[]}} */
      const { total, found } = await response.json();
      const items = found.map((past) => item(past, q !== "" && total <= 3));
      if (!skip) this.list.replaceChildren();
      this.list.append(...items);
      if (skip && items[0]) $(".head", items[0]).focus();
      $("#more").hidden = this.list.children.length >= total;
      const none = q ? t("inbox.no_match") : t("inbox.no_history");
      setText($("#found"), total ? t("inbox.found", { count: total }) : none);
    } catch {
      if (!signal.aborted) setText($("#found"), t("inbox.search_failed"));
    }
  }
}
