// Uploaded images. `attachments.js` takes the files in, as it does for any question.
import { $, setText } from "#js/dom.js";
import { t } from "#js/words.js";

/** @import { Controls, Question } from "#js/question.js" */

export const blank = {};

/** @param {Question} question @returns {Controls} */
export function mount(question) {
  return {
    paint() {
      const other = question.files.findLast(({ image }) => !image);
      setText(
        $(".not-an-image", question.card),
        other ? t("script.attached_as_file", { name: other.name }) : "",
      );
    },
    given: () => question.files.filter(({ image }) => image).map(({ id }) => id),
    focusTarget: () => $('[data-do="choose"]', question.card),
  };
}
