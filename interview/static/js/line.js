// The line to the server. A port that our server has left may be anybody's, and every address holds a secret.
// So unless a stream shows that the server is still there, it has to prove itself before anything is sent.
import { keep, kept } from "#js/kept.js";

/** @typedef {{path: string, answer: string}} Challenge */

/** How often a tab looks that the server has told to give up its stream. */
const POLL_MS = 2000;
const FIRST_RETRY_MS = 100;
/** The server says something four times as often. A tunnel may go silent without closing. */
const SILENCE_MS = 60_000;
/** How long the next page may take to come. */
const LEAVING_MS = 3000;

/** Whether this is a form in the inbox of another machine. None lets itself be framed in any other way. */
export const isFramed = typeof parent !== "undefined" && parent !== self;

/** @type {Challenge | undefined} */
let challenge;
/** The page has just come from the server. */
let isProven = true;

export function randomId() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((n) => n.toString(16).padStart(2, "0")).join("");
}

/** @param {Challenge} next */
export function expect(next) {
  challenge = next;
}

/** Whether our own server has the port. */
export async function isReachable() {
  if (isProven || !challenge) return isProven;
  const { path, answer } = challenge;
  const given = fetch(path, { signal: AbortSignal.timeout(10_000) }).then((response) => response.text());
  return (await given.catch(() => "")) === answer;
}

/** `fetch`, once it is known whose port this is. @param {string} path @param {RequestInit} [options] */
export async function send(path, options) {
  if (!isProven && !(await isReachable())) throw new Error("unproven");
  return fetch(path, options);
}

/**
 * Holds a stream, and opens it again whenever it drops. Returns the function that ends that.
 * @template T
 * @param {Record<string, string>} query
 * @param {{onMessage: (message: T) => unknown, onDrop: () => unknown, slowestRetryMs: number}} options
 *   Through `ssh -L`, each refused connection prints a line in the person's terminal, so retries slow down.
 */
export function follow(query, { onMessage, onDrop, slowestRetryMs }) {
  if (!kept("browser")) keep("browser", randomId());
  const browser = kept("browser");
  const ended = new AbortController();
  /** @type {EventSource | undefined} */
  let stream;
  let [timer, attempt, retryMs, isPolling, leavingAt] = [0, 0, FIRST_RETRY_MS, false, -Infinity];

  /** @param {number} [ms] When to connect again. */
  function rest(ms) {
    clearTimeout(timer);
    stream?.close();
    stream = undefined;
    isProven = false;
    attempt += 1;
    if (ms) timer = setTimeout(connect, ms);
  }

  // Each machine counts only its own streams, while those of all share the inbox's six connections.
  const mustPoll = () => isFramed && document.hidden;

  function dropped() {
    rest(retryMs);
    retryMs = Math.min(slowestRetryMs, retryMs * 1.25);
    onDrop();
  }

  async function connect() {
    clearTimeout(timer);
    const own = ++attempt;
    const isOurs = await isReachable();
    if (own !== attempt) return;
    if (!isOurs) return dropped();
    const more = { browser, ...(isPolling && { poll: "" }), ...(mustPoll() && { hidden: "" }) };
    stream = new EventSource(`events?${new URLSearchParams({ ...query, ...more })}`);
    // A browser cuts the stream of a page that it is leaving, which has yet to say goodbye.
    stream.onerror = () => {
      stream?.close();
      clearTimeout(timer);
      timer = setTimeout(dropped, Math.max(0, leavingAt + LEAVING_MS - performance.now()));
    };
    stream.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      [challenge, isProven, isPolling, retryMs] = [
        message.challenge ?? challenge,
        true,
        message.poll,
        FIRST_RETRY_MS,
      ];
      clearTimeout(timer);
      if (isPolling) rest(POLL_MS);
      else timer = setTimeout(dropped, SILENCE_MS);
      onMessage(message);
    };
  }

  // A tab that is in use takes a stream back. A hidden one's timers may fire only once a minute.
  const wake = (/** @type {Event} */ { type }) => {
    if (stream || document.hidden || (!isPolling && /down/.test(type))) return;
    isPolling = false;
    connect();
  };
  const listening = { capture: true, signal: ended.signal };
  for (const name of ["pageshow", "focus", "online", "visibilitychange", "keydown", "pointerdown"]) {
    addEventListener(
      name,
      (event) => (event.target instanceof Element && name === "focus") || wake(event),
      listening,
    );
  }
  addEventListener("visibilitychange", () => stream && mustPoll() && rest(1), listening);
  addEventListener("beforeunload", () => (leavingAt = performance.now()), { signal: ended.signal });
  // After the page's own goodbye, which needs no new proof.
  addEventListener("pagehide", () => rest(), { signal: ended.signal });
  connect();
  return () => {
    ended.abort();
    rest();
  };
}
