// Shows the server's deadline once it is near, reports activity, and marks the tab's title while it is hidden.
import { $, setText } from "#js/dom.js";
import { request } from "#js/server.js";
import { t } from "#js/words.js";

/** @import { Page } from "#js/page.js" */

const SOON_SECONDS = 60;

class Countdown {
  badge = $("#countdown");
  dialog = $("#time-dialog", document, HTMLDialogElement);
  /** In `performance.now()` time. @type {number | null} */
  deadline = null;
  tick = 0;
  reporting = 0;
  unreported = false;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  show() {
    const { page, badge, dialog, deadline } = this;
    const { title } = page;
    const { status, timeout, grace, round } = page.state;
    clearTimeout(this.tick);
    const left = deadline !== null && page.isOnline ? (deadline - performance.now()) / 1000 : Infinity;
    const soon = left < Math.min(SOON_SECONDS, (timeout ?? 0) / 4);
    const mark = soon ? t("script.title_expiring", { title }) : t("script.title_waiting", { title });
    // A round comes without taking the focus, so a page that is in sight has to tell of it too.
    const isAway = document.hidden || (round && !document.hasFocus());
    const wanted = isAway && status === "open" ? mark : title;
    if (document.title !== wanted) document.title = wanted;
    badge.hidden = left > SOON_SECONDS;
    if (left > 0 && dialog.open) dialog.close();
    if (left === Infinity) return;
    const seconds = Math.max(0, Math.ceil(left));
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (!badge.hidden) setText(badge, t("script.countdown", { time }));
    if (left <= 0) {
      $("#time-left").textContent = t("script.time_left", { count: Math.max(0, Math.ceil(grace + left)) });
      if (!dialog.open) dialog.showModal();
    }
    this.tick = setTimeout(() => this.show(), (((left % 1) + 1) % 1) * 1000 + 10);
  }

  /** At once, and then at most every few seconds, so that the server hears of the first and the last activity. */
  report() {
    this.reporting = 0;
    if (!this.unreported || !this.page.isOnline || this.page.isSubmitting) return;
    this.unreported = false;
    request("POST", "active").catch(() => {});
    this.reporting = setTimeout(() => this.report(), Math.min(3000, (this.page.state.timeout || 15) * 200));
  }

  active() {
    const { timeout, other_count } = this.page.state;
    // Without a clock of its own, this form's activity still holds those of the others.
    if (this.deadline === null && !other_count) return;
    this.unreported = true;
    if (!this.reporting) this.report();
    if (!timeout || this.deadline === null) return;
    const stale = this.deadline - performance.now() < timeout * 1000 - 900;
    this.deadline = performance.now() + timeout * 1000;
    if (stale) this.show();
  }

  /** @param {number | null} remaining The server's seconds, which lag behind activity that it hasn't heard of. */
  follow(remaining) {
    if (remaining === null) this.deadline = null;
    else if (!this.unreported || this.deadline === null) this.deadline = performance.now() + remaining * 1000;
    this.show();
  }
}

/** @param {Page} page */
export function mount(page) {
  const countdown = new Countdown(page);
  let pointer = "";
  /** @param {Event} event */
  function notice(event) {
    // A browser also sends a move when the page changes under a pointer that is lying still.
    if (event instanceof PointerEvent && event.type === "pointermove") {
      const at = `${event.screenX},${event.screenY}`;
      if (at === pointer) return;
      pointer = at;
    }
    // The dialog waits for its own answer, so that it doesn't vanish from under a click.
    if (!countdown.dialog.open) countdown.active();
  }

  for (const name of ["keydown", "input", "pointerdown", "pointermove", "scroll"]) {
    addEventListener(name, notice, { capture: true, passive: true });
  }
  countdown.dialog.addEventListener("close", () => {
    if ((countdown.deadline ?? Infinity) <= performance.now()) countdown.active();
  });
  document.addEventListener("visibilitychange", () => countdown.show());
  for (const name of ["focus", "blur"]) addEventListener(name, () => countdown.show());
  page.on("offline", () => countdown.show());
  page.on("state", ({ remaining }) => countdown.follow(remaining));
}
