// Free text; one line if it has a format; and for a date a calendar too. The server has the one parser of dates.
import { $, find, setText } from "#js/dom.js";
import { goOn } from "#js/focus.js";
import * as textField from "#js/text-field.js";

/** @import { Controls, Question } from "#js/question.js" */

export const { blank } = textField;

/** @param {Question<textField.Fields>} question @returns {Controls<textField.Fields>} */
export function mount(question) {
  const field = textField.mount(question);
  const input = find(".formatted > .typed", question.card);
  if (!input) return field;
  const calendar = find(".calendar input", question.card, HTMLInputElement);

  function confirm() {
    if (question.entry.text && !question.isDeferred) question.edit({});
    goOn(question.page);
  }

  return {
    ...field,
    ...(calendar && mountDate(question, field, calendar)),
    key: (key, target) => (key === "Enter" && target === input ? confirm : undefined),
  };
}

/** @param {Question<textField.Fields>} question @param {Controls<textField.Fields>} field @param {HTMLInputElement} calendar */
function mountDate(question, field, calendar) {
  $(".calendar button", question.card).addEventListener("click", () => calendar.showPicker());
  calendar.addEventListener("change", () => question.edit({ text: calendar.value }));
  const inWords = new Intl.DateTimeFormat(document.documentElement.lang, {
    dateStyle: "full",
    timeZone: "UTC",
  });
  return {
    paint() {
      field.paint();
      const day = String(question.given[0] ?? "");
      if (question.verdict.at === question.entry.at) calendar.value = day;
      setText($(".reading", question.card), day && inWords.format(new Date(day)));
    },
    given: () => (question.entry.text.trim() ? question.verdict.given : []),
  };
}
