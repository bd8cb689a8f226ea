// The list's stream. One tab holds it, and tells the others when to look.

import { notice } from "#js/inbox/rows.js";
import { PEEK_MS, Turns } from "#js/inbox/turns.js";
import { t } from "#js/words.js";

const RETRY_MS = 1000;
/** Through `ssh -L`, each refused connection prints a line in the person's terminal. */
const MAX_RETRY_MS = 10_000;

/** @param {(update: import("#js/inbox/list.js").Update, holdsStream: boolean) => void} onUpdate */
export function follow(onUpdate) {
  const { dataset } = document.documentElement;
  const changes = new BroadcastChannel("inbox-changes");
  const turns = new Turns("lists", 1, () => (turns.holds ? connect() : rest(PEEK_MS)));
  /** @type {EventSource | undefined} */
  let stream;
  let timer = 0;
  let failures = 0;

  /** @param {number} [ms] When to connect again. */
  function rest(ms) {
    clearTimeout(timer);
    stream?.close();
    stream = undefined;
    if (ms) timer = setTimeout(connect, ms);
  }

  function connect() {
    if (stream) return;
    clearTimeout(timer);
    stream = new EventSource("events");
    stream.onmessage = ({ data }) => {
      failures = 0;
      notice("offline");
      onUpdate(JSON.parse(data), turns.holds);
      dataset.connected = "";
      if (turns.holds) changes.postMessage(null);
      else rest(PEEK_MS);
    };
    stream.onerror = () => {
      delete dataset.connected;
      if (failures++) notice("offline", t("inbox.offline"), "interview inbox");
      rest(Math.min(MAX_RETRY_MS, Math.max(RETRY_MS, (failures * RETRY_MS) / 4)));
    };
  }

  changes.onmessage = connect;
  addEventListener("pagehide", () => rest());
  for (const name of ["pageshow", "focus", "online"]) addEventListener(name, connect);
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();
}
