// The questions and their drafts. Emits "edit" for the person's own changes, "change" for any, and
// "card" when a card has been replaced.
import { $, $$, data, element, emit, form, on } from "./page.js";

/** @typedef {import("./answers.js").Question} Question @typedef {import("./answers.js").Entry} Entry */

/** @type {Entry} */
const BLANK = { picks: [], write_in: "", write_in_picked: false, notes: {}, text: "", at: 0 };

/** By id, in order. @type {Map<string, Question>} */
export const questions = new Map();
/** @type {WeakMap<Element, Question>} */
const byCard = new WeakMap();

/** @param {HTMLElement} card */
function factsOf(card) {
  const facts = JSON.parse(card.dataset.question ?? "");
  const { labels = [], values = labels, when = [], revision = 0 } = facts;
  return { ...facts, labels, values, when, revision, entry: { ...BLANK, ...facts.entry }, card };
}

for (const card of $$(".card", form)) {
  const question = { ...factsOf(card), files: [], acted: false, hidden: card.hidden };
  questions.set(question.id, question);
  byCard.set(card, question);
}

/** The question whose card holds this node. @param {EventTarget | null} node */
export function questionAt(node) {
  const card = node instanceof Element ? node.closest(".card") : null;
  return card ? byCard.get(card) : undefined;
}

/** Its first line. @param {Question} question @returns {string} */
export function titleOf(question) {
  const legend = $("legend, label", question.card);
  return (legend.firstElementChild ?? legend).textContent.trim();
}

/** The person changed it. @param {Question} question @param {Partial<Entry>} changes */
export function edit(question, changes) {
  question.entry = { ...question.entry, touched: true, ...changes, at: Math.max(Date.now(), question.entry.at + 1) };
  question.acted = true;
  complain(question);
  emit("change", question);
  emit("edit", question);
}

/** Takes in the server's side of some questions. A later entry of ours stays. @param {any[]} items */
export function apply(items) {
  for (const { id, entry, acted, files, revision } of items) {
    const question = questions.get(id);
    if (!question) continue;
    const ours = question.entry.at > (entry?.at ?? 0);
    if (entry && !ours) question.entry = { ...BLANK, ...entry };
    question.acted = acted || (ours && question.acted);
    question.files = files;
    if (revision !== question.revision) replaceCard(question).catch(() => {}); // Tried again on reconnecting.
    emit("change", question);
  }
}

/** @param {Question} question */
async function replaceCard(question) {
  const response = await fetch(`card?${new URLSearchParams({ id: question.id })}`);
  const facts = factsOf(element("div", { innerHTML: await response.text() }).firstElementChild);
  if (facts.revision === question.revision) return;
  const old = question.card;
  const hadFocus = old.contains(document.activeElement);
  const picks = question.entry.picks.filter((label) => facts.labels.includes(label));
  Object.assign(question, facts, { entry: question.entry.at ? { ...question.entry, picks } : facts.entry });
  facts.card.hidden = question.hidden;
  facts.card.dataset.number = old.dataset.number;
  byCard.set(facts.card, question);
  old.replaceWith(facts.card);
  emit("change", question);
  emit("card", { question, old, hadFocus });
}

/** Shows a problem on a question, or with no text clears it. @param {Question} question @param {string} [text] */
export function complain({ card }, text) {
  $(".problem", card)?.remove();
  if (text) ($("fieldset", card) ?? card).append(element("p", { className: "problem", role: "alert" }, text));
}

on("start", () => apply(data.items));
