// Between two rounds of a thread: the page stays until the server tells of the next.
import { goTo } from "#js/connection.js";
import { $, $$, button, element, find } from "#js/dom.js";
import { closeWindow, verdict } from "#js/ending.js";
import { notice } from "#js/notices.js";
import { t } from "#js/words.js";

/** @import { Page } from "#js/page.js" */

/** After this long without a key, nobody is typing into this page. */
const IDLE_MS = 1000;

/** The Theme button's choice is stored by interview. @param {string} from @param {string} to */
function passOnTheme(from, to) {
  try {
    const mode = sessionStorage.getItem(`mode:${from}`);
    if (mode) sessionStorage.setItem(`mode:${to}`, mode);
  } catch {
    // Storage is blocked, so the setting stands.
  }
}

/** @param {Page} page @param {string} html The round that has just been submitted. */
function fold(page, html) {
  $("#rounds").insertAdjacentHTML("beforeend", html);
  $("#rounds").hidden = false;
  for (const part of $$(".round-number")) part.hidden = true;
  $("#ending").classList.add("waiting");
  document.title = page.title = t("script.round_title", { title: page.title });
}

/** @param {Page} page */
export function mount(page) {
  const { title } = page;
  let [lastKey, hasWaited, isWaiting] = [-Infinity, false, false];
  addEventListener("keydown", () => (lastKey = performance.now()), true);

  /** The browser takes no focus for this. @param {{id: string, url: string}} round */
  function goToRound(round) {
    if (page.destination) return;
    passOnTheme(page.id, round.id);
    goTo(page, round, { after: "round", ...(performance.now() - lastKey > IDLE_MS && { idle: "" }) });
  }

  page.on("state", ({ status, waiting, next_round: next, id }) => {
    const canLeave = !page.autosave.hasMissedSubmit;
    if (next?.is_here && status === "completed" && canLeave) return goToRound(next);
    // This page may hold work that was never submitted, so it is for the person to leave it.
    const show = button(t("script.round_show"), () => next && goToRound(next), { className: "primary" });
    notice("round", next !== null && t("script.round_open"), { buttons: [show] });

    if (waiting !== null) {
      if (!hasWaited) fold(page, waiting);
      if (!find("#next-round")) {
        $('#ending [role="status"]').append(element("p", { id: "next-round" }, t("script.round_waiting")));
        $("#ending").scrollIntoView({ block: "nearest" });
      }
      hasWaited = isWaiting = true;
    } else if (isWaiting) {
      isWaiting = false;
      document.title = page.title = title;
      find("#next-round")?.replaceWith(
        next ? "" : element("p", { className: "hint" }, t("script.round_none")),
      );
      if (!next && canLeave && verdict(page.state, id)[2]) closeWindow(page);
    }
  });
}
