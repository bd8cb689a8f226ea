// Shows a question only while its `when` holds. Emits "shown" for each whose state changes, and "numbered".
import { conditionHolds, isAsked } from "./answers.js";
import { announce, emit, on, t } from "./page.js";
import { questions, titleOf } from "./questions.js";

const conditional = [...questions.values()].filter((question) => question.when.length);
const named = new Set(conditional.flatMap((question) => question.when.map(([id]) => id)));

function update() {
  const news = [];
  let count = 0;
  // In order, and a condition names only earlier questions, so one pass settles a chain.
  for (const question of conditional) {
    if (conditionHolds(question, questions) !== question.hidden) continue;
    question.hidden = question.card.hidden = !question.hidden;
    if (question.hidden) count += 1;
    else news.push(t("script.branch_shown", { question: titleOf(question) }));
    emit("shown", question);
  }
  if (count) news.push(t("script.branch_hidden", { count }));
  if (news.length) renumber();
  return news.join(" ");
}

function renumber() {
  for (const [index, question] of [...questions.values()].filter(isAsked).entries()) {
    const { dataset } = question.card;
    if (dataset.number === `${index + 1}`) continue;
    dataset.number = `${index + 1}`;
    emit("numbered", question);
  }
}

on("ready", () => {
  update();
  on("change", ({ id }) => {
    const news = named.has(id) && update();
    if (news) announce(news);
  });
});
