// Shows the server's deadline, reports activity, and marks the tab's title while it is hidden.
import { isOnline } from "./connection.js";
import { $, data, on, request, t } from "./page.js";

const SOON = 60;
const badge = $("#countdown");
const dialog = $("#time-dialog");
const { title } = document;
/** In `performance.now()` time. @type {number | null} */
let deadline = null;
let tick = 0;
let reporting = 0;
let unreported = false;
let pointer = "";

function show() {
  clearTimeout(tick);
  const { status, timeout, grace } = data.state;
  const left = deadline !== null && isOnline() ? (deadline - performance.now()) / 1000 : Infinity;
  const soon = left < Math.min(SOON, (timeout ?? 0) / 4);
  const mark = soon ? t("script.title_expiring", { title }) : t("script.title_waiting", { title });
  const wanted = document.hidden && status === "open" ? mark : title;
  if (document.title !== wanted) document.title = wanted;
  badge.hidden = left === Infinity;
  if (left > 0 && dialog.open) dialog.close();
  if (badge.hidden) return;
  const seconds = Math.max(0, Math.ceil(left));
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  // Every save brings the deadline anew, and even the same text would cost a layout.
  if (badge.textContent !== time) badge.textContent = time;
  badge.classList.toggle("soon", soon);
  if (left <= 0) {
    $("#time-left").textContent = t("script.time_left", { count: Math.max(0, Math.ceil(grace + left)) });
    if (!dialog.open) dialog.showModal();
  }
  tick = setTimeout(show, (((left % 1) + 1) % 1) * 1000 + 10);
}

/** At once, and then at most every few seconds, so that the server hears of the first and the last activity. */
function report() {
  reporting = 0;
  if (!unreported || !isOnline()) return;
  unreported = false;
  request("POST", "active").catch(() => {});
  reporting = setTimeout(report, Math.min(3000, (data.state.timeout ?? 0) * 200));
}

function active() {
  const { timeout } = data.state;
  if (!timeout || deadline === null) return;
  const stale = deadline - performance.now() < timeout * 1000 - 900;
  deadline = performance.now() + timeout * 1000;
  unreported = true;
  if (!reporting) report();
  if (stale) show();
}

for (const name of ["keydown", "input", "pointerdown", "pointermove", "scroll"]) {
  const listener = (/** @type {Event} */ event) => {
    // A browser also sends a move when the page changes under a pointer that is lying still.
    if (event instanceof PointerEvent && name === "pointermove") {
      const at = `${event.screenX},${event.screenY}`;
      if (at === pointer) return;
      pointer = at;
    }
    // The dialog waits for its own answer, so that it doesn't vanish from under a click.
    if (!dialog.open) active();
  };
  addEventListener(name, listener, { capture: true, passive: true });
}

dialog.addEventListener("close", () => deadline !== null && deadline <= performance.now() && active());
document.addEventListener("visibilitychange", show);
on("offline", show);
on("state", ({ remaining }) => {
  if (!unreported || remaining === null)
    deadline = remaining === null ? null : performance.now() + remaining * 1000;
  if (deadline === null) unreported = false;
  show();
});
