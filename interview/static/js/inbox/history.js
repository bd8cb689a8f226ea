// Past answers, searched as the person types.
import { $, element, find, setText } from "#js/dom.js";
import { draw } from "#js/inbox/nodes.js";
import { dateOf } from "#js/inbox/rows.js";
import { send } from "#js/line.js";
import { t } from "#js/words.js";

/** @import { Nodes } from "#js/inbox/nodes.js" */
/**
 * `PastRow` in server/history.py.
 * @typedef {{id: string, created: number, project: string, title: Nodes, gist: Nodes, origin: Nodes[], detail: Nodes | null, machine: string | null}} Past
 */

const DELAY_MS = 80;
/** A search that finds so few opens them. */
const FEW = 3;

/**
 * @param {Record<string, string>} query @param {AbortSignal} [signal]
 * @returns {Promise<{total: number, found: Past[], missing?: string[], message?: string}>} A refusal has only its message.
 */
async function fetchPage(query, signal) {
  return (await send(`history?${new URLSearchParams(query)}`, { signal })).json();
}

/** @param {number} seconds */
function dayOf(seconds) {
  const midnight = (/** @type {number} */ time) => new Date(time).setHours(0, 0, 0, 0);
  const days = Math.round((midnight(Date.now()) - midnight(seconds * 1000)) / 86_400_000);
  if (days === 0 || days === 1) return t(days ? "inbox.yesterday" : "inbox.today");
  return dateOf(seconds, { dateStyle: "full" });
}

/** Fetches its answers into `body`. @param {Past} past @param {string} q @param {HTMLElement} body */
async function fill(past, q, body) {
  try {
    const [whole] = (await fetchPage({ q, id: past.id, machine: past.machine ?? "" })).found;
    const facts = [dateOf(past.created), past.project, past.id].join(" · ");
    body.replaceChildren(...draw(whole.detail ?? []), element("p", { className: "hint facts" }, facts));
  } catch {
    body.replaceChildren(element("p", { className: "hint" }, t("inbox.not_loaded")));
  }
  for (const box of body.querySelectorAll(".document")) {
    const mark = find("mark", box);
    if (mark) box.scrollTop = mark.offsetTop - box.clientHeight / 3;
  }
}

/** @param {Past} past @param {string} q @param {boolean} open */
function item(past, q, open) {
  const names = [...(past.machine ? [[past.machine]] : []), ...past.origin];
  const origin = names.flatMap((name) => [" · ", element("bdi", {}, ...draw(name))]).slice(1);
  const dateTime = new Date(past.created * 1000).toISOString();
  const summary = element(
    "summary",
    { className: "head" },
    element("span", { className: "past-title" }, element("bdi", {}, ...draw(past.title))),
    " ",
    element("span", { className: "past-gist" }, element("bdi", {}, ...draw(past.gist))),
    " ",
    element("span", { className: "past-origin", title: past.project }, ...origin),
    " ",
    element("time", { dateTime }, dateOf(past.created, { timeStyle: "short" })),
  );
  const body = element("div", { className: "past" });
  const details = element("details", { open }, summary, body);
  details.addEventListener("toggle", () => details.open && !find(".facts", body) && fill(past, q, body));
  return element("li", {}, details);
}

export class History {
  view = $("#history-view");
  field = $("#search", document, HTMLInputElement);
  list = $("#history");
  #request = new AbortController();
  /** The words of the rows that are shown, and the day of the last. */
  #shown = { q: "", day: "" };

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
    const kept = q === this.#shown.q ? skip : 0;
    try {
      const { total = 0, found = [], missing, message } = await fetchPage({ q, skip: String(kept) }, signal);
      if (!kept) {
        this.list.replaceChildren();
        this.#shown = { q, day: "" };
      }
      for (const past of found) this.#add(item(past, q, q !== "" && total <= FEW), dayOf(past.created));
      if (kept && found.length) $(".head", this.list.children[kept]).focus();
      $("#more").hidden = this.list.children.length >= total;
      const none = message ?? t(q ? "inbox.no_match" : "inbox.no_history");
      const left = missing?.length ? ` · ${t("inbox.not_searched", { machines: missing.join(", ") })}` : "";
      setText($("#found"), (total ? t("inbox.found", { count: total }) : none) + left);
    } catch {
      if (!signal.aborted) setText($("#found"), t("inbox.search_failed"));
    }
  }

  /** @param {HTMLElement} row @param {string} day */
  #add(row, day) {
    if (day !== this.#shown.day) row.prepend(element("h2", { className: "past-day" }, day));
    this.#shown.day = day;
    this.list.append(row);
  }
}
