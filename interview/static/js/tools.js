// What any question can have beside its answer: a note, a question back to the agent, or "You decide".
import { $, $$, button, closest, element, find, isComposing, setValue } from "#js/dom.js";
import { focusOn, goOn } from "#js/focus.js";
import { Menu } from "#js/menu.js";
import { announce, t } from "#js/words.js";

/** @import { Page } from "#js/page.js" */
/** @import { Question } from "#js/question.js" */

/** The text field for a field of the entry, made on first use. @param {Question} question @param {"note" | "asked_back"} name */
function fieldFor(question, name) {
  const existing = find(`[data-field="${name}"] textarea`, question.card, HTMLTextAreaElement);
  if (existing) return existing;
  const title = name === "note" ? t("script.note") : t("script.asked_back");
  const placeholder = name === "note" ? t("script.note_hint") : t("script.asked_back_hint");
  const field = element("textarea", { rows: 1, dir: "auto", placeholder });
  field.addEventListener("input", () => {
    question.annotate(
      name === "note" ? { note: field.value } : { asked_back: field.value, delegated: false },
    );
  });
  field.addEventListener("keydown", (event) => {
    if (isComposing(event) || event.shiftKey || event.ctrlKey || event.metaKey) return;
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    if (event.key === "Enter") goOn(question.page);
    else question.controls.focusTarget()?.focus();
    paint(question);
  });
  question.extras.append(element("label", { "data-field": name }, element("span", {}, title), field));
  return field;
}

/** @param {Question} question */
function paint(question) {
  const { card, entry } = question;
  for (const name of /** @type {const} */ (["note", "asked_back"])) {
    const row = find(`[data-field="${name}"]`, card);
    if (entry[name] || row?.contains(document.activeElement)) setValue(fieldFor(question, name), entry[name]);
    else row?.remove();
  }
  card.classList.toggle("deferred", question.isDeferred);
  const row = find(".delegated", card);
  if (!entry.delegated) row?.remove();
  else if (!row) {
    const parts = [element("span", {}, t("script.delegated")), button(t("script.take_back"), "take-back")];
    question.extras.append(element("p", { className: "delegated row" }, ...parts));
  }
}

/**
 * Whether "Ask the agent" and "You decide" are offered.
 * @param {Pick<import("#js/server.js").State, "deferrable">} state @param {{required?: boolean}} question
 */
export function canDefer({ deferrable }, { required }) {
  return deferrable === "all" || (deferrable === "optional" && !required);
}

/** @param {Question} question */
function delegate(question) {
  const { note, asked_back } = question.entry;
  question.annotate({ delegated: true, asked_back: "", note: [note, asked_back].filter(Boolean).join("\n") });
  announce(t("script.delegated"));
  goOn(question.page);
}

/** @param {Menu} menu @param {Question} question */
function openMore(menu, { card, page, facts }) {
  for (const item of $$(".defers", menu.list)) item.hidden = !canDefer(page.state, facts);
  $('[data-do="attach"]', menu.list).hidden = Boolean(find(".answer .drop-zone", card));
  menu.open($('[data-do="more"]', card));
}

/** @param {Page} page */
export function mount(page) {
  document.documentElement.toggleAttribute("data-values-only", !page.takesRemarks);
  const menu = new Menu("more-tools", "more");
  page.onCardAction("more", (question) => openMore(menu, question));
  page.onCardAction("note", (question) => focusOn(fieldFor(question, "note")));
  page.onCardAction("ask-back", (question) => focusOn(fieldFor(question, "asked_back")));
  page.onCardAction("delegate", delegate);
  page.onCardAction("take-back", (question) => {
    question.annotate({ delegated: false });
    question.controls.focusTarget()?.focus();
  });
  page.on("change", paint);

  // The tools come before the answer, and only the focused card's take a Tab. So Tab goes from one answer
  // straight to the next, and Shift+Tab reaches them.
  /** @type {HTMLElement[]} */
  let reachable = [];
  page.form.addEventListener("focusin", ({ target }) => {
    for (const tool of reachable) tool.tabIndex = -1;
    reachable = $$(".tools > button", closest(".card", target) ?? element("div"));
    for (const tool of reachable) tool.tabIndex = 0;
  });
}
