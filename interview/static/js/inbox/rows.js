// One line of the list or of the history.
import { $$, element, setText } from "#js/dom.js";
import { send } from "#js/line.js";
import { t } from "#js/words.js";

/** @typedef {{id: string, title: string, asker: string | null, project: string, branch: string | null, created: number, machine?: string | null}} Origin */
/**
 * `Row` in server/protocol.py.
 * @typedef {Origin & {kind: string, gist: string | null, round: number | null, status: string, token: string, url: string | null, is_awaited: boolean}} Row
 */

const UNITS = /** @type {const} */ ([
  [86400, "inbox.days"],
  [3600, "inbox.hours"],
  [60, "inbox.minutes"],
]);

/** @param {number} seconds */
export function age(seconds) {
  const [unit, key] = UNITS.find(([length]) => seconds >= length) ?? [1, "inbox.now"];
  return t(key, { count: Math.floor(seconds / unit) });
}

/** @param {number} seconds Since 1970. @param {Intl.DateTimeFormatOptions} style */
export function dateOf(seconds, style = { dateStyle: "medium", timeStyle: "short" }) {
  return new Date(seconds * 1000).toLocaleString(document.documentElement.lang, style);
}

/** What tells it from the rows of every machine. @param {Origin} row */
export const keyOf = (row) => (row.machine ? `${row.machine}/${row.id}` : row.id);

/** @param {Row} row */
export const isForm = (row) => row.kind === "question" || row.kind === "review";

/** Where a form opens. @param {Row} row */
export const formAddress = (row) =>
  (row.machine && row.url) ||
  `../${encodeURIComponent(row.token)}/?${new URLSearchParams({ interview: row.id })}`;

/** Where its detail is read, and its decision is sent. @param {Row} row */
export const routeOf = (row) =>
  `rows/${encodeURIComponent(row.id)}?${new URLSearchParams({ machine: row.machine ?? "" })}`;

/** Returns why it was refused, or "" if it wasn't. @param {string} route @param {object} body */
export async function post(route, body) {
  try {
    const response = await send(route, { method: "POST", body: JSON.stringify(body) });
    return response.ok ? "" : String((await response.json()).message);
  } catch {
    return t("inbox.not_sent");
  }
}

/**
 * The title, who asks and when. The spaces between them keep them apart in a link's name.
 * @param {Origin} row @param {{tags?: string, gist?: string, when?: string}} more
 */
export function cells(row, { tags = "", gist = "", when = "" }) {
  const names = [row.machine, row.project.split(/[/\\]/).pop(), row.branch].filter(Boolean);
  const parts = [
    ...(row.asker ? [element("bdi", { className: "asker" }, row.asker)] : []),
    ...names.map((name) => element("bdi", {}, name ?? "")),
  ];
  const where = parts.flatMap((part) => [" · ", part]).slice(1);
  const title = element("bdi", { className: "name" }, row.title);
  const beside = [tags && tag(tags), gist && element("bdi", { className: "gist" }, gist)];
  const dateTime = new Date(row.created * 1000).toISOString();
  return [
    element("span", { className: "title", title: row.title }, title, " ", ...beside),
    " ",
    element("span", { className: "where", title: row.project }, ...where),
    " ",
    element("time", { dateTime }, when),
  ];
}

/** @param {ParentNode} within @param {number} now In milliseconds. */
export function showAges(within, now) {
  for (const time of $$("time", within, HTMLTimeElement)) {
    setText(time, age((now - Date.parse(time.dateTime)) / 1000));
  }
}

/** A few words beside a title or an answer. @param {string} text */
export const tag = (text) => element("span", { className: "tag" }, text);

/** Says something above the list; with no text, takes it away. @param {string} name @param {string} text @param {string} command */
export function notice(name, text = "", command = "") {
  const old = document.getElementById(`notice-${name}`);
  const line = element("p", { id: `notice-${name}` }, text, " ", command && element("code", {}, command));
  if (old?.textContent === line.textContent) return;
  old?.remove();
  if (text) document.getElementById("notices")?.append(line);
}

/** Without keys, a focused row would only look as if it had been picked. */
export const hasKeys = () => !matchMedia("(pointer: coarse)").matches;
