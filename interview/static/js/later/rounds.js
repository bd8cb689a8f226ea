// Between two rounds of a thread: the page stays, and polls its own address until the next round has it.
import { $, button, element } from "#js/dom.js";
import { closeWindow, verdict } from "#js/later/ending.js";
import { notice } from "#js/notices.js";
import { t } from "#js/words.js";

/** @import { Page } from "#js/page.js" */

const MIN_BACKOFF_MS = 1000;
/** For a page that the server had lost sight of. */
const DEFAULT_INTERVAL = 2;
/** A round has its port some time before it serves, and a connection waits that long. A tunnel may hang. */
const REPLY_TIMEOUT_MS = 10_000;
/** After this long without a key, nobody is typing into this page. */
const IDLE_MS = 1000;

/** The time to the next poll, which grows with the wait. @param {number} waited @param {number} longest */
export function pause(waited, longest) {
  return Math.min(longest, Math.max(MIN_BACKOFF_MS, waited / 6));
}

/** The id of another interview than this one that is open at the page's address, or "". @param {string} id */
async function nextRound(id) {
  try {
    const response = await fetch("round", { signal: AbortSignal.timeout(REPLY_TIMEOUT_MS) });
    const open = response.ok && (await response.json()).id;
    return /^[0-9a-f]{8}$/.test(open) && open !== id ? String(open) : "";
  } catch {
    return "";
  }
}

/** The Theme button's choice is stored by interview. @param {string} from @param {string} to */
function passOnTheme(from, to) {
  try {
    const mode = sessionStorage.getItem(`mode:${from}`);
    if (mode) sessionStorage.setItem(`mode:${to}`, mode);
  } catch {
    // Storage is blocked, so the setting stands.
  }
}

class Waiter {
  lastKey = -Infinity;
  wake = () => {};

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    // Now, since later there is no server to send it.
    this.timer = new Worker("static/js/on-demand/round-timer.js");
    addEventListener("keydown", () => (this.lastKey = performance.now()), true);
    addEventListener("focus", () => this.wake());
    addEventListener("port-open", () => this.wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
  }

  /** Resolves early when the person comes back to the page. @param {number} ms */
  async sleep(ms) {
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => {
      port1.onmessage = this.wake = () => resolve(null);
      this.timer.postMessage(ms, [port2]);
      setTimeout(resolve, ms);
    });
    port1.close();
  }

  /** Whether a round came in time. By the wall clock, which goes on while a laptop sleeps. @param {number} interval */
  async poll(interval) {
    const began = Date.now();
    const limit = (this.page.state.timeout ?? Infinity) * 1000;
    for (let waited = 0; waited < limit; waited = Date.now() - began) {
      await this.sleep(Math.min(pause(waited, interval * 1000), limit - waited));
      const id = await nextRound(this.page.id);
      if (!id) continue;
      passOnTheme(this.page.id, id);
      return true;
    }
    return false;
  }

  /** At `#waiting` our own window watches the port, and sends `port-open`. @param {string} fragment */
  tellWindow(fragment) {
    if (this.page.viewer.startsWith("window")) location.replace(fragment);
  }

  /** Loads the round that is open here. The browser takes no focus for that. */
  goToRound() {
    const query = new URLSearchParams({ viewer: this.page.viewer, after: "round" });
    if (performance.now() - this.lastKey > IDLE_MS) query.set("idle", "");
    location.replace(`?${query}`);
  }

  /** @param {NonNullable<import("#js/server.js").State["waiting"]>} waiting */
  async wait({ intervals, html }) {
    const { page } = this;
    const { title } = page;
    const panel = $("#ending");
    const message = element("p", { id: "next-round" }, t("script.round_waiting"));
    $("#rounds").insertAdjacentHTML("beforeend", html);
    $("#rounds").hidden = false;
    $("h1").classList.add("unseen");
    // Nothing keeps the list of other interviews true any more.
    for (const part of document.querySelectorAll(".round-number, #queue")) part.setAttribute("hidden", "");
    $('[role="status"]', panel).append(message);
    panel.classList.add("waiting");
    panel.scrollIntoView({ block: "nearest" });
    document.title = page.title = t("script.round_title", { title });

    this.tellWindow("#waiting");
    if (await this.poll(intervals[page.viewer] ?? DEFAULT_INTERVAL)) return this.goToRound();
    this.tellWindow("#waited");
    this.timer.terminate();
    document.title = page.title = title;
    message.replaceWith(element("p", { className: "hint" }, t("script.round_none")));
    const [, , settled] = verdict(page.state, page.id);
    if (settled) closeWindow(page);
  }
}

/** @param {Page} page */
export function mount(page) {
  const waiter = new Waiter(page);
  let isWaiting = false;
  page.on("state", ({ waiting }) => {
    if (!waiting || isWaiting) return;
    isWaiting = true;
    waiter.wait(waiting);
  });

  // This page may hold work that was never submitted, so it is for the person to leave it.
  let timer = 0;
  page.on("superseded", () => {
    const buttons = [button(t("script.round_show"), () => waiter.goToRound(), { className: "primary" })];
    notice("round", t("script.round_open"), { buttons });
    // The stream is tried again and again, and says so each time for as long as that round is open.
    clearTimeout(timer);
    timer = setTimeout(() => notice("round"), 3 * MIN_BACKOFF_MS);
  });
}
