// The inbox's page around a joined machine's form. The frame is trusted with nothing but its own records.
import { $, setText } from "#js/dom.js";
import { Shelf } from "#js/joined/shelf.js";
import { describe } from "#js/joined/state.js";
import { keep } from "#js/kept.js";
import { expect, follow, isReachable } from "#js/line.js";
import { findWayBack } from "#js/way-back.js";
import { addWords, t } from "#js/words.js";

/** @typedef {{machine: import("#js/joined/state.js").MachineState, connection: number}} Update */

/** @type {Update & {words: Record<string, string>, challenge: import("#js/line.js").Challenge}} */
const data = JSON.parse($("#page-data").textContent);
addWords(data.words);
expect(data.challenge);

const frame = $("iframe", document, HTMLIFrameElement);
const link = $("#to-inbox", document, HTMLAnchorElement);
const shelf = new Shelf(data.machine.name);
const wayBack = findWayBack();
let [hasForm, isUp, loadedOver] = [false, false, 0];

/** A form that shows has its own link, which first saves. */
async function showLink() {
  link.href = await wayBack;
  link.hidden = !(await wayBack) || (hasForm && isUp);
}

/** @param {Update} update */
function show({ machine, connection }) {
  isUp = machine.state === "up";
  setText($("#state"), describe(machine));
  showLink();
  if (!isUp || hasForm || loadedOver === connection) return;
  loadedOver = connection;
  const query = new URLSearchParams(location.search);
  const token = encodeURIComponent(query.get("form") ?? "");
  query.delete("form");
  frame.contentWindow?.location.replace(`site/${token}/?${query}`);
  frame.focus();
}

async function leave() {
  const href = await wayBack;
  if (href && (await isReachable())) location.replace(href);
}

/** @param {unknown} value @param {RegExp} pattern */
const fits = (value, pattern) => typeof value === "string" && pattern.test(value);

/** What `joined/framed.js` says. @type {Map<unknown, (message: Record<string, unknown>) => unknown>} */
const handlers = new Map(
  Object.entries({
    /** @param {Record<string, unknown>} message */
    async hello({ form, interview }) {
      hasForm = true;
      showLink();
      // A reload comes back to the round that shows.
      if (fits(form, /^[0-9a-f]{32}$/) && fits(interview, /^[0-9a-f]{8}$/))
        history.replaceState(null, "", `?form=${form}&interview=${interview}`);
      frame.contentWindow?.postMessage({ records: shelf.all(), hasWayBack: Boolean(await wayBack) }, "*");
    },
    gone() {
      hasForm = false;
    },
    /** @param {Record<string, unknown>} message */
    store: ({ key, value }) => shelf.put(key, value),
    /** @param {Record<string, unknown>} message */
    title({ title }) {
      document.title = `${String(title).slice(0, 200)} · ${data.machine.name}`;
    },
    /** @param {Record<string, unknown>} message */
    leave({ submitted }) {
      if (fits(submitted, /^[a-z]+ [0-9a-f]{8}$/)) keep("submitted", String(submitted));
      leave();
    },
  }),
);

addEventListener("message", ({ source, data: message }) => {
  // A page that is going away is no longer a source.
  if (source === frame.contentWindow || (source === null && message?.type === "gone"))
    handlers.get(message?.type)?.(message);
});
link.addEventListener("click", (event) => {
  event.preventDefault();
  leave();
});

show(data);
follow(
  {},
  {
    /** @param {Update} update */
    onMessage(update) {
      document.documentElement.dataset.connected = "";
      show(update);
    },
    onDrop: () => hasForm || setText($("#state"), t("script.unreachable")),
    slowestRetryMs: 10_000,
  },
);
document.documentElement.dataset.mounted = String(performance.now());
