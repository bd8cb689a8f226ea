// The "Ask" button of each option, and the panel that it opens.
import { labelAt, toolsOf } from "../choice.js";
import { $, $$, button, form, on, onAction, t } from "../page.js";
import { questionAt } from "../questions.js";
import { setup } from "./calls.js";
import { Thread } from "./thread.js";

/** @typedef {import("../answers.js").Question} Question */

const ASK = '[data-do="ask"]';
const talkedOf = new Map(setup.threads);
/** By label. They outlive a card, which is replaced at each revision. @type {Map<Question, Map<string, Thread>>} */
const threads = new Map();

/** @param {Question} question @param {string} label @returns {HTMLElement | undefined} */
function rowOf(question, label) {
  return $(`.option input[value="${question.labels.indexOf(label)}"]`, question.card)?.closest(".option");
}

/** @param {Question} question */
export function offerAsking(question) {
  for (const row of $$(".option:not(.write-in)", question.card)) {
    const label = labelAt(question, row) ?? "";
    const name = t("assistant.ask_about", { label });
    toolsOf(row).append(button(t("assistant.ask"), "ask", { "aria-label": name, tabIndex: -1 }));
    paint(question, label, row);
  }
}

/** @param {Question} question @param {string} label @param {HTMLElement | undefined} row */
function paint(question, label, row = rowOf(question, label)) {
  if (!row) return;
  const thread = threads.get(question)?.get(label);
  const used = thread?.used || talkedOf.get(question.id)?.includes(label);
  $(ASK, row).setAttribute("aria-expanded", String(thread?.element.hidden === false));
  $(ASK, row).classList.toggle("used", Boolean(used));
  if (thread && row.nextElementSibling !== thread.element) row.after(thread.element);
}

/** @param {Question} question @param {string} label */
export function openAsk(question, label) {
  const ofQuestion = threads.get(question) ?? new Map();
  const thread = ofQuestion.get(label) ?? new Thread(question, label, () => close(question, thread));
  threads.set(question, ofQuestion.set(label, thread));
  thread.element.hidden = false;
  paint(question, label);
  thread.enter();
}

/** @param {Question} question @param {Thread} thread */
function close(question, thread) {
  const row = rowOf(question, thread.label);
  if (row && thread.element.contains(document.activeElement)) $("input", row).focus();
  thread.element.hidden = true;
  paint(question, thread.label);
}

/** Closes the panel around this node, or else the card's last, and says whether there was one. @param {Question} question @param {Node} node */
export function closeAsk(question, node) {
  const open = [...(threads.get(question)?.values() ?? [])].filter(({ element }) => element.offsetParent);
  const thread = open.find(({ element }) => element.contains(node)) ?? open.at(-1);
  if (thread) close(question, thread);
  return Boolean(thread);
}

onAction("ask", (source) => {
  const question = /** @type {Question} */ (questionAt(source));
  const label = labelAt(question, source) ?? "";
  const thread = threads.get(question)?.get(label);
  if (thread && !thread.element.hidden) close(question, thread);
  else openAsk(question, label);
});

// Tab visits only the focused option's button, or every option would cost a press more.
form.addEventListener("focusin", (/** @type {{target: HTMLElement}} */ { target }) => {
  const row = target.closest(".option");
  if (!row) return;
  for (const other of $$(`${ASK}[tabindex="0"]`, row.parentElement ?? row)) other.tabIndex = -1;
  $(ASK, row)?.setAttribute("tabindex", "0");
});

on("change", (question) => {
  for (const thread of threads.get(question)?.values() ?? []) thread.paint();
});
