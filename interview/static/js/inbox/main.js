// Starts the inbox's own page: the list, the history and the Away switch.
import { $ } from "#js/dom.js";
import { loadDrafts } from "#js/inbox/drafts.js";
import { History } from "#js/inbox/history.js";
import { mountKeys } from "#js/inbox/keys.js";
import { List } from "#js/inbox/list.js";
import { notice, post } from "#js/inbox/rows.js";
import { mountSound } from "#js/inbox/sound.js";
import { showMachines } from "#js/joined/state.js";
import { keep, kept } from "#js/kept.js";
import { expect, follow } from "#js/line.js";
import { addWords, t } from "#js/words.js";

/** @type {import("#js/inbox/list.js").Update & {words: Record<string, string>, returnKey: string, storageSecret: string | null, challenge: import("#js/line.js").Challenge}} */
const data = JSON.parse($("#page-data").textContent);
loadDrafts(data.storageSecret);
addWords(data.words);
expect(data.challenge);
keep("returnKey", data.returnKey);

const SLOWEST_RETRY_MS = 10_000;
/** As many as a server takes to start again. */
const QUIET_DROPS = 8;

const list = new List();
const past = new History();
const away = $("#away");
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

/** A notification's address ends with the key of its row. */
function followHash() {
  showView();
  if (!location.hash || location.hash === "#history") return;
  list.reveal(location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}

/** @param {import("#js/inbox/list.js").Update} update */
function show(update) {
  away.ariaChecked = String(update.is_away);
  $("#away-hint").hidden = !update.is_away;
  showMachines(update.machines);
  return list.show(update);
}

away.addEventListener("click", async ({ detail }) => {
  if (detail) {
    // Or a stray space would switch it back.
    away.blur();
    list.focus();
  }
  notice("refused", await post("away", { is_on: away.ariaChecked !== "true" }));
});
mountKeys(list, past, go);
addEventListener("hashchange", followHash);

show(data);
followHash();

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
      if (!show(update)) return;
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
