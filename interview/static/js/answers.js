// What an answer amounts to. The server decides; this mirrors it so that the page reacts at once.

/**
 * @typedef {string | number | boolean | null} Value
 * @typedef {{picks: string[], write_in: string, write_in_picked: boolean, notes: Record<string, string>, text: string, at: number}} Entry
 * @typedef {{id: string, name: string, size: number, image: boolean}} Upload
 * @typedef {object} Question
 * @property {string} id Empty for the comment on the whole form.
 * @property {string} type
 * @property {string[]} labels
 * @property {Value[]} values
 * @property {[string, Value[]][]} when
 * @property {number} revision
 * @property {Entry} entry
 * @property {Upload[]} files
 * @property {boolean} acted
 * @property {boolean} hidden
 * @property {HTMLElement} card
 */

/** @param {Question} question @returns {Value[]} */
function picked({ entry, labels, values }) {
  const chosen = values.filter((_, index) => entry.picks.includes(labels[index]));
  return entry.write_in_picked && entry.write_in.trim() ? [...chosen, entry.write_in] : chosen;
}

/** @type {Record<string, (question: Question) => Value[]>} */
const GIVEN = {
  single: picked,
  multi: picked,
  text: ({ entry }) => (entry.text.trim() ? [entry.text] : []),
  number: ({ entry }) => (entry.text.trim() && Number.isFinite(+entry.text) ? [+entry.text] : []),
  image: ({ files }) => files.filter((file) => file.image).map((file) => file.id),
};

/** @param {Question} question */
export function given(question) {
  return GIVEN[question.type]?.(question) ?? [];
}

/** Whether it is on show and takes an answer. @param {Question} question */
export function isAsked(question) {
  return question.id !== "" && !question.hidden && question.type in GIVEN;
}

/** Ticking nothing is an answer too, once the person has said so. @param {Question} question */
export function isDone(question) {
  return given(question).length + question.files.length > 0 || (question.type === "multi" && question.acted);
}

/** @param {Question} question @param {Map<string, Question>} all */
export function conditionHolds(question, all) {
  return question.when.every(([id, wanted]) => {
    const other = all.get(id);
    return other && !other.hidden && given(other).some((value) => wanted.includes(value));
  });
}
