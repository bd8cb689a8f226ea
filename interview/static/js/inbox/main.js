// Starts the inbox's own page: the list, the history, and the keys of both.
import { $, $$, isComposing, isTextField } from "#js/dom.js";
import { History } from "#js/inbox/history.js";
import { List } from "#js/inbox/list.js";
import { notice } from "#js/inbox/rows.js";
import { mountSound } from "#js/inbox/sound.js";
import { keep, kept } from "#js/kept.js";
import { expect, follow } from "#js/line.js";
import { addWords, t } from "#js/words.js";

/** @type {import("#js/inbox/list.js").Update & {words: Record<string, string>, returnKey: string, challenge: import("#js/line.js").Challenge}} */
const data = JSON.parse($("#page-data").textContent);
addWords(data.words);
expect(data.challenge);
keep("returnKey", data.returnKey);

const SLOWEST_RETRY_MS = 10_000;
/** As many as a server takes to start again. */
const QUIET_DROPS = 8;

const list = new List();
const past = new History();
const chime = mountSound();

function showView() {
  const isHistory = location.hash === "#history";
  if (list.view.hidden === isHistory && $("#show-waiting").ariaCurrent !== $("#show-history").ariaCurrent)
    return;
  list.view.hidden = isHistory;
  past.view.hidden = !isHistory;
  $("#show-waiting").ariaCurrent = isHistory ? null : "page";
  $("#show-history").ariaCurrent = isHistory ? "page" : null;
  if (!isHistory) return list.focus();
  notice("submitted");
  past.search();
  past.field.focus();
}

/** At once, and not at `hashchange`, so that the next key finds the view there. @param {string} hash */
function go(hash) {
  location.hash = hash;
  showView();
}

/** @param {number} step */
function move(step) {
  const stops = list.view.hidden ? [past.field, ...$$(".line", past.view)] : $$(".line", list.view);
  const at = stops.findIndex((stop) => stop.contains(document.activeElement));
  stops[Math.max(0, Math.min(at + step, stops.length - 1))]?.focus();
}

/** @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
function actionFor({ key, target }) {
  if (isTextField(target)) {
    if (key === "Escape" && !target.value) return () => go("");
    return key === "ArrowDown" || key === "Enter" ? () => move(1) : undefined;
  }
  const step = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1, End: Infinity, Home: -Infinity }[key];
  if (step) return () => move(step);
  if (key === "Escape" || key === "i") return () => go("");
  if (key !== "/") return undefined;
  return () => {
    go("#history");
    past.field.focus();
  };
}

document.addEventListener("keydown", (event) => {
  const action = !(event.ctrlKey || event.metaKey || event.altKey || isComposing(event)) && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
addEventListener("hashchange", showView);

list.show(data);
showView();

const [delivery, id] = kept("submitted").split(" ");
keep("submitted", "");
if (delivery === "saved") notice("submitted", t("script.saved"), `interview wait ${id}`);
else if (delivery) notice("submitted", t("inbox.sent"));

const { dataset } = document.documentElement;
dataset.mounted = String(performance.now());
performance.mark("mounted");
let drops = 0;
const stop = follow(
  {},
  {
    /** @param {import("#js/inbox/list.js").Update & {poll: boolean, replaced?: boolean}} update */
    onMessage(update) {
      if (update.replaced) {
        stop();
        delete dataset.connected;
        return notice("offline", t("inbox.replaced"), "interview inbox");
      }
      drops = 0;
      notice("offline");
      dataset.connected = "";
      if (!list.show(update)) return;
      notice("submitted");
      if (!update.poll) chime();
    },
    onDrop() {
      delete dataset.connected;
      if (++drops > QUIET_DROPS) notice("offline", t("inbox.offline"), "interview inbox");
    },
    slowestRetryMs: SLOWEST_RETRY_MS,
  },
);
