// Requests to the interview's server, and the shapes of what it sends.
import { kept } from "#js/kept.js";
import { randomId, send } from "#js/line.js";
import { t } from "#js/words.js";

/**
 * @typedef {{id: string, title: string, project: string, branch: string | null, asker: string | null}} Other
 * @typedef {{id: string, url: string}} Link
 * @typedef {{id: string, name: string, size: number, image: boolean}} Upload
 * @typedef {string | number | boolean | null} Value
 * @typedef {"open" | "default" | "answered"} Progress
 */

/**
 * @typedef {object} State
 * @property {string} id Not the page's own, if the same questions have been asked again.
 * @property {"open" | "completed" | "cancelled" | "timeout" | "aborted"} status
 * @property {"sent" | "handed" | "saved" | "undelivered" | "unsaved" | "past" | null} delivery
 * @property {number | null} remaining
 * @property {number | null} timeout
 * @property {number} grace
 * @property {string | null} editor
 * @property {Other[]} others Only in a browser that has been to the inbox.
 * @property {number} other_count
 * @property {boolean} permission_waits It goes before the others, so a submit leads to the list.
 * @property {Link | null} next
 * @property {(Link & {is_here: boolean}) | null} next_round
 * @property {boolean} unsaved
 * @property {number | null} restored When the draft that it opened with was last changed.
 * @property {string[]} damaged The questions whose saved answer couldn't be read.
 * @property {boolean} is_awaited
 * @property {boolean} has_work
 * @property {number | null} round
 * @property {string | null} waiting This round's HTML, while the page stays for the next.
 * @property {"all" | "optional" | null} deferrable
 * @property {"agent" | "program" | "demo"} audience
 * @property {string | null} asker
 */

/**
 * One question's part of the draft, and what the server makes of it.
 * @typedef {object} Item
 * @property {string} id
 * @property {Partial<import("#js/question.js").Entry> | null} entry
 * @property {Upload[]} files
 * @property {number} revision
 * @property {Progress} progress
 * @property {Value[]} given
 * @property {string | null} problem
 */

/** @typedef {{state?: State, items?: Item[], problems?: [string, string][], path?: string}} Reply */

/** The server understood, and said no. The message is for the person. */
export class Refused extends Error {}

/** By which the server tells this page from others that show the same interview. */
export const pageId = randomId();

export const interviewId = () => document.documentElement.dataset.interview ?? "";

/** What lets this page go on to other forms: from the inbox, or from the launcher that opened it. */
export function keys() {
  return [kept("returnKey"), viewerKey].filter(Boolean).join();
}

/** For every request. Rounds share an address, and one must not take what is meant for another. */
export function headers() {
  return { "x-interview": interviewId(), "x-interview-keys": keys() };
}

/** Fetches something of this interview's. @param {string} path */
export const get = (path) => send(path, { headers: headers() });

let viewerKey = "";

/** Takes the launcher's key out of the address, which the person may share, and keeps it for this tab. */
export function takeViewerKey() {
  const url = new URL(location.href);
  viewerKey = url.searchParams.get("key") ?? "";
  url.searchParams.delete("key");
  if (viewerKey) history.replaceState(null, "", url);
  try {
    viewerKey ||= sessionStorage.getItem("viewer-key") ?? "";
    sessionStorage.setItem("viewer-key", viewerKey);
  } catch {
    // Storage is blocked, so it lasts until a reload.
  }
}

// One character past the server's limit gets its message, without sending a paste of any size.
const MAX_TEXT = 2 ** 21 + 1;

/** @param {string} _ @param {unknown} value */
const sendable = (_, value) =>
  typeof value === "string" ? value.slice(0, MAX_TEXT).replace(/\p{Surrogate}/gu, "\ufffd") : value;

/**
 * Rejects with `Refused`, or with another error if it didn't get through.
 * @template [T=Reply]
 * @param {string} method @param {string} path @param {object | Blob} [body] @param {RequestInit} options
 * @returns {Promise<T>}
 */
export async function request(method, path, body, options = {}) {
  const sent = body instanceof Blob ? body : JSON.stringify({ page: pageId, ...body }, sendable);
  const response = await send(path, { method, headers: headers(), body: sent, ...options });
  if (response.status === 422) throw new Refused((await response.json()).message);
  if (!response.ok) throw new Error(String(response.status));
  return response.json();
}

/** Why a request failed, in words for the person. @param {unknown} error */
export function reasonFor(error) {
  return error instanceof Refused ? error.message : t("script.unreachable");
}
