// Requests to the interview's server, and the shapes of what it sends.
import { t } from "#js/words.js";

/**
 * @typedef {{id: string, title: string, project: string, branch: string | null, asker?: string | null, url: string}} Ticket
 * @typedef {{id: string, name: string, size: number, image: boolean}} Upload
 * @typedef {string | number | boolean | null} Value
 * @typedef {"open" | "default" | "answered"} Progress
 */

/**
 * @typedef {object} State
 * @property {"open" | "completed" | "cancelled" | "timeout" | "aborted"} status
 * @property {"sent" | "handed" | "saved" | "undelivered" | "unsaved" | null} delivery
 * @property {number | null} remaining
 * @property {number | null} timeout
 * @property {number} grace
 * @property {string | null} editor
 * @property {Ticket[]} others
 * @property {Ticket | null} next
 * @property {boolean} unsaved
 * @property {number | null} offer
 * @property {boolean} has_work
 * @property {number | null} round
 * @property {{intervals: Record<string, number>, html: string} | null} waiting Set if the page stays for the next round.
 * @property {"all" | "optional" | null} deferrable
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

/** For every request. Rounds share an address, and one must not take what is meant for another. */
export const headers = () => ({ "x-interview": document.documentElement.dataset.interview ?? "" });

// One character past the server's limit gets its message, without sending a paste of any size.
const MAX_TEXT = 2 ** 21 + 1;

export function randomId() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((n) => n.toString(16).padStart(2, "0")).join("");
}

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
  const response = await fetch(path, { method, headers: headers(), body: sent, ...options });
  if (response.status === 422) throw new Refused((await response.json()).message);
  if (!response.ok) throw new Error(String(response.status));
  return response.json();
}

/** Why a request failed, in words for the person. @param {unknown} error */
export function reasonFor(error) {
  return error instanceof Refused ? error.message : t("script.unreachable");
}
