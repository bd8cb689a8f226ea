// What the page hears from the server until it has nothing more to learn, and leaving the page.
import { follow } from "#js/line.js";
import { keys, pageId, request } from "#js/server.js";

/** @import { Page } from "#js/page.js" */
/** @import { Item, State } from "#js/server.js" */

const SLOWEST_RETRY_MS = 2000;

/** Goes to another interview, which cancels nothing. @param {Page} page @param {{id: string, url: string}} link @param {Record<string, string>} more */
export function goTo(page, { id, url }, more = {}) {
  const target = new URL(url, location.href);
  const viewer = page.viewer.startsWith("window") ? page.viewer : "other";
  for (const [name, value] of Object.entries({ viewer, ...more })) target.searchParams.set(name, value);
  page.destination = id;
  location.replace(target);
}

/** Whether a submitted form may yet hear that its answers were collected, or of the next round. @param {State} state */
function hasMoreToLearn({ status, delivery, waiting }) {
  return status !== "completed" || waiting !== null || !["sent", "handed", "past"].includes(delivery ?? "");
}

/** @param {Page} page */
export function mount(page) {
  const { dataset } = document.documentElement;

  addEventListener("pagehide", () => {
    if (!page.isConnected) return;
    delete dataset.connected;
    const goodbye = { to: page.destination };
    // A parting request must be small. Entries that don't fit are in localStorage.
    page.autosave
      .send("goodbye", goodbye, { keepalive: true })
      .catch(() => request("POST", "goodbye", goodbye, { keepalive: true }))
      .catch(() => {});
  });

  const stop = follow(
    { page: pageId, viewer: page.viewer, interview: page.id, keys: keys() },
    {
      /** @param {{state: State, items: Item[]}} message */
      onMessage({ state, items }) {
        const isFirst = !page.isConnected;
        dataset.connected = "";
        page.apply(items);
        // A submit's reply may have come before this.
        if (isFirst || state.status === "completed" || page.state.status !== "completed")
          page.setState(state);
        if (isFirst) page.emit("online");
        if (!hasMoreToLearn(state)) stop();
      },
      onDrop() {
        delete dataset.connected;
        page.emit("offline");
      },
      slowestRetryMs: SLOWEST_RETRY_MS,
    },
  );
}
