// The rows, in their sections, and which of them is selected.
import { $, button, closest, element, setText } from "#js/dom.js";
import { draftOf, keepDraft, orphans } from "#js/inbox/drafts.js";
import { Pane } from "#js/inbox/pane.js";
import {
  cells,
  formAddress,
  hasKeys,
  isForm,
  keyOf,
  notice,
  post,
  routeOf,
  showAges,
} from "#js/inbox/rows.js";
import { isReachable } from "#js/line.js";
import { announce, t } from "#js/words.js";

/** @import { Row } from "#js/inbox/rows.js" */
/** @typedef {{waiting: Row[], updates: Row[], unfinished: Row[]}} Rows */
/** @typedef {{rows: Rows, machines: import("#js/joined/state.js").MachineState[], is_away: boolean, now: number}} Update */
/** @typedef {{row: Row, json: string, item: HTMLElement, head: HTMLElement}} Entry */

const AGE_MS = 20_000;
const SECTIONS = /** @type {const} */ (["waiting", "updates", "unfinished"]);

/** @param {Row} row */
const canDismiss = (row) =>
  isForm(row) ? row.status !== "open" : !(row.kind === "permission" && row.is_awaited);

/** @param {Row} row */
function headOf(row) {
  const tags = [
    row.round && t("inbox.round", { count: row.round }),
    row.status !== "open" && t(`inbox.status_${row.status}`),
    row.kind === "permission" && !row.is_awaited && !draftOf(row) && t("inbox.in_terminal"),
  ];
  const parts = cells(row, { tags: tags.filter(Boolean).join(" · "), gist: row.gist ?? "" });
  if (isForm(row)) return element("a", { className: "head", href: formAddress(row) }, ...parts);
  const kind = element("span", { className: "unseen" }, t(`inbox.kind_${row.kind}`));
  return element("button", { className: "head", type: "button", ariaExpanded: "false" }, kind, " ", ...parts);
}

/** @param {MouseEvent} event */
async function openForm(event) {
  const link = closest("a.head, a.open", event.target);
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // With a `viewer`, a form holds back the keys that were meant for the list.
  if (await isReachable()) location.assign(event.detail ? link.href : `${link.href}&viewer=other`);
  else notice("offline", t("inbox.offline"), "interview inbox");
}

export class List {
  view = $("#waiting-view");
  /** @type {Pane | undefined} */
  pane;
  /** By key, in the order shown. @type {Map<string, Entry>} */
  #entries = new Map();
  /** @type {Rows | undefined} */
  #rows;
  /** The selected row's key. */
  selected = "";
  /** Until the person picks a row, the first is selected. */
  #isPicked = false;
  /** How far the server's clock is ahead of the browser's. */
  #skew = 0;

  constructor() {
    setInterval(() => showAges(this.view, Date.now() + this.#skew), AGE_MS);
    for (const name of /** @type {const} */ (["updates", "unfinished"])) {
      $(`#${name}-section .clear`).addEventListener("click", () => this.#clear(this.#rows?.[name] ?? []));
    }
    // The second click of two finds the button of the row that has taken this one's place.
    const dropRepeat = (/** @type {MouseEvent} */ event) =>
      event.detail > 1 && closest("button", event.target) && event.stopPropagation();
    this.view.addEventListener("click", dropRepeat, { capture: true });
    this.view.addEventListener("click", (event) => {
      const key = closest(".head, .pane", event.target)?.parentElement?.dataset.key;
      if (key && closest("button.head", event.target)) this.reveal(key);
      else if (key && closest(".pane", event.target)) this.pick(key);
      openForm(event);
    });
    this.view.addEventListener("focusin", ({ target }) => {
      const key = closest(".head, .pane", target)?.parentElement?.dataset.key;
      // A pointer selects with its click, since a row that moved under it at the press would lose that.
      const isByKey = closest(".head:focus-visible", target) && key !== this.selected;
      if (key && (isByKey || closest(".pane", target))) this.pick(key);
    });
  }

  /** Shows the rows, and says whether one has come. @param {Update} update */
  show({ rows, now }) {
    const known = this.#rows && new Set([...this.#rows.waiting, ...this.#rows.updates].map(keyOf));
    const arrived = [...rows.waiting, ...rows.updates].filter((row) => known && !known.has(keyOf(row)));
    [this.#rows, this.#skew] = [rows, now * 1000 - Date.now()];
    this.#draw();
    const { length } = rows.waiting;
    setText($("#count"), length ? String(length) : "");
    document.title = length ? `(${length}) ${t("inbox.title")}` : t("inbox.title");
    if (arrived.length) announce(t("inbox.arrived", { title: arrived.map(({ title }) => title).join(", ") }));
    return arrived.length > 0;
  }

  /** Selects a row at the person's word. @param {string} key */
  pick(key) {
    if (!this.#entries.has(key)) return;
    this.#isPicked = true;
    this.#select(key);
  }

  /** Picks a row, and brings it into view. @param {string} key */
  reveal(key) {
    this.pick(key);
    this.#entries.get(key)?.item.scrollIntoView({ block: "nearest" });
    this.focus();
  }

  /** @param {number} step */
  move(step) {
    const keys = [...this.#entries.keys()];
    this.reveal(keys[Math.max(0, Math.min(keys.indexOf(this.selected) + step, keys.length - 1))] ?? "");
  }

  focus() {
    if (hasKeys() && !this.view.hidden) this.#entries.get(this.selected)?.head.focus({ preventScroll: true });
  }

  /** @param {string} key */
  async dismiss(key = this.selected) {
    const row = this.#entries.get(key)?.row;
    if (!row || !canDismiss(row)) return;
    const refusal = await post(routeOf(row), { action: "dismiss" });
    notice("refused", refusal);
    // What was typed for an agent that still waited takes a second dismissal.
    if (refusal || row.is_awaited) return;
    keepDraft(row, "");
    this.#draw();
  }

  /** Dismisses a section's rows, but for those with unsent text. @param {Row[]} rows */
  async #clear(rows) {
    for (const row of rows.filter((each) => !draftOf(each))) {
      const refusal = await post(routeOf(row), { action: "dismiss" });
      if (refusal) return notice("refused", refusal);
    }
  }

  #draw() {
    if (!this.#rows) return;
    const before = this.#entries;
    const place = [...before.keys()].indexOf(this.selected);
    const wasWaiting = before.get(this.selected)?.item.parentElement?.id === "waiting";
    const { waiting, updates } = this.#rows;
    const rows = { ...this.#rows, waiting: [...orphans([...waiting, ...updates]), ...waiting] };
    this.#entries = new Map(
      SECTIONS.flatMap((name) => rows[name].map((row) => [keyOf(row), this.#entry(row, before)])),
    );
    for (const [key, { item }] of before) if (!this.#entries.has(key)) item.remove();
    const focused = document.activeElement;
    for (const name of SECTIONS) this.#fill(name, rows[name]);
    if (focused instanceof HTMLElement && this.pane?.element.contains(focused)) focused.focus();
    $("#empty").hidden = rows.waiting.length > 0;
    this.view.classList.toggle("has-rows", this.#entries.size > 0);

    const keys = [...this.#entries.keys()];
    if (!this.#entries.has(this.selected)) this.#isPicked &&= !wasWaiting && keys.length > 0;
    const next = this.#entries.has(this.selected) ? this.selected : (keys[place] ?? keys.at(-1));
    const isOnHead = Boolean(closest(".head", focused));
    this.#select((this.#isPicked ? next : keys[0]) ?? "");
    if (isOnHead || document.activeElement === document.body) this.focus();
  }

  /** Rows that stay aren't touched, so they keep a click that has begun. @param {string} name @param {Row[]} rows */
  #fill(name, rows) {
    const list = $(`#${name}`);
    const wanted = new Set(rows.flatMap((row) => this.#entries.get(keyOf(row))?.item ?? []));
    let there = list.firstElementChild;
    for (const item of wanted) {
      while (there instanceof HTMLElement && !wanted.has(there)) there = there.nextElementSibling;
      if (item === there) there = there.nextElementSibling;
      else list.insertBefore(item, there);
    }
    if (name !== "waiting") $(`#${name}-section`).hidden = !rows.length;
  }

  /** @param {Row} row @param {Map<string, Entry>} before @returns {Entry} */
  #entry(row, before) {
    const [key, json] = [keyOf(row), JSON.stringify(row)];
    const old = before.get(key);
    if (old?.json === json) return old;
    const item = old?.item ?? element("li", { "data-key": key, "data-kind": row.kind });
    for (const child of [...item.children]) if (child !== this.pane?.element) child.remove();
    item.classList.toggle("awaited", row.status === "open" && row.is_awaited);
    const head = headOf(row);
    showAges(head, Date.now() + this.#skew);
    const name = t("inbox.dismiss");
    const properties = { className: "dismiss", ariaLabel: name, title: name };
    item.prepend(head, canDismiss(row) ? button("", () => this.dismiss(key), properties) : "");
    return { row, json, item, head };
  }

  /** @param {string} key */
  #select(key) {
    const [old, entry] = [this.#entries.get(this.selected), this.#entries.get(key)];
    for (const each of [old, entry]) {
      each?.item.classList.toggle("selected", each === entry);
      if (each && !isForm(each.row)) each.head.ariaExpanded = String(each === entry);
    }
    if (entry && old === entry) return this.pane?.update(entry.row);
    this.selected = key;
    this.pane?.element.remove();
    this.pane = entry && new Pane(entry.row, () => this.#draw());
    if (this.pane) entry?.item.append(this.pane.element);
  }
}
