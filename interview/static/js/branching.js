// Shows a question only while its `when` holds, and numbers those that show.
import { announce, t } from "#js/words.js";

/** @import { Page } from "#js/page.js" */
/** @import { Value } from "#js/server.js" */

/**
 * The server decides. This mirrors it, so that the page reacts at once.
 * @param {[string, Value[]][]} when @param {(id: string) => Value[]} givenFor Nothing for a hidden question.
 */
export function conditionHolds(when, givenFor) {
  return when.every(([id, wanted]) => givenFor(id).some((value) => wanted.includes(value)));
}

/** @param {Page} page */
function renumber(page) {
  for (const [index, question] of page.asked.entries()) {
    const { dataset } = question.card;
    if (dataset.number === `${index + 1}`) continue;
    dataset.number = `${index + 1}`;
    page.emit("numbered", question);
  }
}

/** @param {Page} page */
export function mount(page) {
  const conditional = [...page.questions.values()].filter(({ facts }) => facts.when);
  const named = new Set(conditional.flatMap(({ facts }) => (facts.when ?? []).map(([id]) => id)));

  /** @param {string} id */
  function givenFor(id) {
    const question = page.questions.get(id);
    return question?.isAsked ? question.given : [];
  }

  function update() {
    const news = [];
    let count = 0;
    // In order, and a condition names only earlier questions, so one pass settles a chain.
    for (const question of conditional) {
      const hidden = !conditionHolds(question.facts.when ?? [], givenFor);
      if (hidden === question.card.hidden) continue;
      question.card.hidden = hidden;
      if (hidden) count += 1;
      else news.push(t("script.branch_shown", { question: question.title }));
      page.emit("shown", question);
    }
    if (count) news.push(t("script.branch_hidden", { count }));
    if (news.length) renumber(page);
    return news.join(" ");
  }

  update();
  page.on("change", ({ id }) => {
    const news = named.has(id) && update();
    if (news) announce(news);
  });
}
