// What picking and writing make of a choice's entry. Nothing here touches the page.

/** @typedef {{picks: string[], write_in: string, write_in_picked: boolean, notes: Record<string, string>}} Fields */

/** @type {Fields} */
export const blank = { picks: [], write_in: "", write_in_picked: false, notes: {} };

/**
 * The changes that pick or drop an option; with no label, the write-in.
 * @param {Fields} entry @param {string | undefined} label @param {boolean} wanted @param {boolean} several
 */
export function picking({ picks, write_in_picked }, label, wanted, several) {
  const keepsOthers = several || !wanted;
  const rest = keepsOthers ? picks.filter((other) => other !== label) : [];
  return {
    picks: wanted && label !== undefined ? [...rest, label] : rest,
    write_in_picked: label === undefined ? wanted : keepsOthers && write_in_picked,
  };
}

/**
 * The changes for a new text in the write-in. A row that has a name is an answer even when it is empty.
 * @param {Fields} entry @param {string} text @param {boolean} several @param {boolean} isNamed
 */
export function writing(entry, text, several, isNamed) {
  const wanted = text !== "" || (isNamed && entry.write_in_picked);
  return { ...picking(entry, undefined, wanted, several), write_in: text };
}

/** The write-in's part of the answer. @param {Fields} entry @param {string} name Its row's, or nothing. */
export function written({ write_in, write_in_picked }, name) {
  const text = write_in.trim() ? write_in : name;
  return write_in_picked && text ? [text] : [];
}

/** @param {Fields} entry @param {string} label */
export function noteOn({ notes }, label) {
  return Object.hasOwn(notes, label) ? notes[label] : "";
}
