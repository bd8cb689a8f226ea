// "3 of 10", and how many questions are unanswered. Emits "progress" for each question that it counts anew.
import { isAsked, isDone } from "./answers.js";
import { $, emit, on, t } from "./page.js";
import { questions } from "./questions.js";

/** @typedef {import("./answers.js").Question} Question */

const tally = { unasked: 0, open: 0, preselected: 0, answered: 0 };
/** @type {Map<Question, keyof typeof tally>} */
const counted = new Map();

/** Whether its standing changed. @param {Question} question */
function count(question) {
  const done = isAsked(question) && isDone(question);
  const now = done ? (question.acted ? "answered" : "preselected") : isAsked(question) ? "open" : "unasked";
  const before = counted.get(question);
  question.card.classList.toggle("done", done);
  if (now === before) return false;
  if (before) tally[before] -= 1;
  tally[now] += 1;
  counted.set(question, now);
  return true;
}

export function showProgress() {
  const done = tally.answered + tally.preselected;
  const total = done + tally.open;
  const parts = [tally.open ? t("script.unanswered", { count: tally.open }) : ""];
  if (tally.preselected) parts.push(t("script.preselected", { count: tally.preselected }));
  $("#progress").textContent = total ? t("script.progress", { done, total }) : "";
  $("#summary").textContent = parts.filter(Boolean).join(" · ") || t("script.all_answered");
  $("#meter").style.setProperty("--done", `${(100 * done) / (total || 1)}%`);
}

/** @param {Question} question */
function update(question) {
  if (!count(question)) return;
  showProgress();
  emit("progress", question);
}

on("ready", () => {
  for (const question of questions.values()) count(question);
  showProgress();
  on("change", update);
  on("shown", update);
});
