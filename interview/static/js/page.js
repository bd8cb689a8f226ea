// What every script shares: the page's data, its words, events, and the line to the server.

/**
 * @typedef {{id: string, title: string, project: string, branch: string | null, url: string}} Ticket
 * @typedef {object} State
 * @property {"open" | "completed" | "cancelled" | "timeout" | "aborted"} status
 * @property {"sent" | "handed" | "saved" | "undelivered" | "unsaved" | null} delivery
 * @property {number | null} remaining
 * @property {number | null} timeout
 * @property {number} grace
 * @property {string | null} editor
 * @property {Ticket[]} others
 * @property {Ticket | null} next
 * @property {boolean} behind
 * @property {number | null} offer
 * @property {boolean} has_work
 */

/** @type {{id: string, hotkey: string, words: Record<string, string>, state: State, items: any[]}} */
export const data = JSON.parse($("#page-data").textContent ?? "");
export const form = $("#form");
export const pageId = randomId();
export const viewer = new URLSearchParams(location.search).get("viewer") ?? "";
export const isMac = /Mac|iP/.test(navigator.platform);

/** The first match, which the templates guarantee. @param {string} selector @param {ParentNode} within @returns {any} */
export function $(selector, within = document) {
  return within.querySelector(selector);
}

/** @param {string} selector @param {ParentNode} within @returns {any[]} */
export function $$(selector, within = document) {
  return [...within.querySelectorAll(selector)];
}

/** A new element. Strings among its children are text. @param {string} tag @param {object} properties @param {(Node | string)[]} children @returns {any} */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name === "role" || name.includes("-")) made.setAttribute(name, value);
    else Object.assign(made, { [name]: value });
  }
  made.append(...children);
  return made;
}

/** @param {string} text @param {string} action @param {object} properties */
export function button(text, action, properties = {}) {
  return element("button", { type: "button", "data-do": action, ...properties }, text);
}

/** A message from the catalogue. @param {string} key @param {Record<string, unknown>} details */
export function t(key, details = {}) {
  const { words } = data;
  const text = words[key] ?? ((details.count === 1 && words[`${key}_one`]) || words[`${key}_other`]);
  return text.replace(/\{\{(\w+)\}\}/g, (_, name) => String(details[name]));
}

export function randomId() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((n) => n.toString(16).padStart(2, "0")).join("");
}

// An EventTarget, so that a listener which throws doesn't stop the others.
const bus = new EventTarget();

/** @param {string} name @param {(detail: any) => unknown} listener */
export function on(name, listener) {
  bus.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/** @param {string} name @param {unknown} [detail] */
export function emit(name, detail) {
  bus.dispatchEvent(new CustomEvent(name, { detail }));
}

/** Handles clicks on every `[data-do=name]`. @param {string} name @param {(source: HTMLElement) => unknown} listener */
export function onAction(name, listener) {
  on(`do:${name}`, listener);
}

document.addEventListener("click", ({ target }) => {
  const source = /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest("[data-do]"));
  if (source) emit(`do:${source.dataset.do}`, source);
});

/** Takes in the server's latest state. @param {State} state */
export function setState(state) {
  data.state = state;
  emit("state", state);
}

/** The server understood, and said no. The message is for the person. */
export class Refused extends Error {}

// One character past the server's limit gets its message, without sending a paste of any size.
const MAX_TEXT = 2 ** 21 + 1;

/**
 * Rejects with `Refused`, or with another error if it didn't get through.
 * @param {string} method @param {string} path @param {object | Blob} [body] @param {RequestInit} options
 */
export async function request(method, path, body, options = {}) {
  /** @param {string} _ @param {unknown} value */
  const sendable = (_, value) =>
    typeof value === "string" ? value.slice(0, MAX_TEXT).replace(/\p{Surrogate}/gu, "\ufffd") : value;
  const sent = body instanceof Blob ? body : JSON.stringify({ page: pageId, ...body }, sendable);
  const response = await fetch(path, { method, body: sent, ...options });
  if (response.status === 422) throw new Refused((await response.json()).message);
  if (!response.ok) throw new Error(String(response.status));
  return response.json();
}

/** @param {unknown} error */
export function reasonFor(error) {
  return error instanceof Refused ? error.message : t("script.unreachable");
}

/** Tells screen readers. @param {string} text */
export function announce(text) {
  $("#announcer").textContent = text;
}
