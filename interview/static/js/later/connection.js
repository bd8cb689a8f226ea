// The stream from the server, which is tried again until the form is completed, and leaving the page.
import { pageId, request } from "#js/server.js";

/** @import { Page } from "#js/page.js" */
/** @import { Item, State, Ticket } from "#js/server.js" */

const RETRY_MS = 1000;

/** Another interview's address. Through the inbox, perhaps no other port can be reached. @param {Page} page @param {Ticket} ticket */
export function addressOf({ viaInbox }, { url }) {
  return viaInbox ? `../${url.split("/").at(-2)}/` : url;
}

/** Goes to another interview, which cancels nothing. @param {Page} page @param {Ticket} ticket @param {Record<string, string>} more */
export function goTo(page, ticket, more = {}) {
  const viewer = page.viewer.startsWith("window") ? page.viewer : "other";
  page.destination = ticket.id;
  location.replace(`${addressOf(page, ticket)}?${new URLSearchParams({ viewer, ...more })}`);
}

/** @param {Page} page */
export function mount(page) {
  const { dataset } = document.documentElement;
  /** @type {EventSource | undefined} */
  let stream;
  let timer = 0;

  function disconnect() {
    clearTimeout(timer);
    stream?.close();
    stream = undefined;
    delete dataset.connected;
  }

  /** Frees the connection for other tabs. Edits are still saved at once. */
  function rest() {
    if (!stream || !page.peekEvery || !page.isOnline) return;
    stream.close();
    stream = undefined;
    timer = setTimeout(connect, page.peekEvery);
  }

  function connect() {
    if (stream || page.state.status === "completed") return;
    clearTimeout(timer);
    const query = new URLSearchParams({ page: pageId, viewer: page.viewer, interview: page.id });
    stream = new EventSource(`events?${query}`);
    stream.addEventListener("superseded", () => page.emit("superseded"));
    stream.onmessage = (event) => {
      /** @type {{state: State, items: Item[]}} */
      const { state, items } = JSON.parse(event.data);
      const first = !page.isConnected;
      dataset.connected = "";
      page.apply(items);
      // A reply may have told of the end already. Only a new stream, after a resume, takes that back.
      if (first || page.state.status === "open") page.setState(state);
      if (first) page.emit("online");
      rest();
    };
    stream.onerror = () => {
      disconnect();
      page.emit("offline");
      timer = setTimeout(connect, RETRY_MS);
    };
  }

  addEventListener("pagehide", () => {
    disconnect();
    if (page.state.status !== "open") return;
    const goodbye = { to: page.destination };
    // A parting request must be small. Entries that don't fit are in localStorage.
    page.autosave
      .send("goodbye", goodbye, { keepalive: true })
      .catch(() => request("POST", "goodbye", goodbye, { keepalive: true }))
      .catch(() => {});
  });
  addEventListener("pageshow", connect);
  page.on("turn", () => (page.peekEvery ? rest() : connect()));
  // A background tab's timers may fire only once a minute.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();
}
