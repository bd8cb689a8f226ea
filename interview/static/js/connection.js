// The stream from the server. Emits "online" and "offline", and keeps trying until the form is completed.
import { send } from "./autosave.js";
import { data, emit, on, pageId, request, setState, viewer } from "./page.js";
import { apply } from "./questions.js";

const RETRY_MS = 1000;
const { dataset } = document.documentElement;
/** @type {EventSource | undefined} */
let stream;
let timer = 0;
/** The interview that this page is leaving for. @type {string | null} */
let destination = null;

export const isOnline = () => "connected" in dataset && data.state.status === "open";

function disconnect() {
  clearTimeout(timer);
  stream?.close();
  stream = undefined;
  delete dataset.connected;
}

function connect() {
  if (stream || data.state.status === "completed") return;
  clearTimeout(timer);
  stream = new EventSource(`events?${new URLSearchParams({ page: pageId, viewer })}`);
  stream.onmessage = (event) => {
    const { state, items } = JSON.parse(event.data);
    const first = !("connected" in dataset);
    dataset.connected = "";
    apply(items);
    // A reply may have told of the end already. Only a new stream, after a resume, takes that back.
    if (first || data.state.status === "open") setState(state);
    if (first) emit("online");
  };
  stream.onerror = () => {
    disconnect();
    emit("offline");
    timer = setTimeout(connect, RETRY_MS);
  };
}

/** Goes to another interview, which cancels nothing. @param {import("./page.js").Ticket} ticket */
export function goTo({ id, url }) {
  destination = id;
  location.replace(`${url}?viewer=${viewer.startsWith("window") ? viewer : "other"}`);
}

addEventListener("pagehide", () => {
  disconnect();
  if (data.state.status !== "open") return;
  const goodbye = { to: destination };
  // A parting request must be small. Entries that don't fit are in localStorage.
  send("goodbye", goodbye, { keepalive: true })
    .catch(() => request("POST", "goodbye", goodbye, { keepalive: true }))
    .catch(() => {});
});
addEventListener("pageshow", connect);
// A background tab's timers may fire only once a minute.
document.addEventListener("visibilitychange", () => document.hidden || connect());
on("start", connect);
