// Options are chosen by typing their keys, which `question_types/option_keys.py` gives out. A key such as 10 takes
// several presses. Each acts at once, and one that carries the number on takes back what the last did.
// `terminal/number_keys.py` is its twin.
import { t } from "#js/words.js";

/** @import { KeyAction, Question } from "#js/question.js" */

/**
 * @typedef {object} Typed
 * @property {number} first The first option whose key starts so, or the one that has just this key.
 * @property {boolean} isWhole Whether it has just this key.
 * @property {boolean} isFinal Whether no other key starts with it, too.
 */

/** After this long, a digit that could either carry a number on or begin another begins another. */
const PAUSE_MS = 1000;

/** @template [Context=undefined] What the type needs in order to do a number over, such as the row that it is for. */
export class NumberKeys {
  /** @type {{text: string, time: number, focus: Element | null, at: number, before: object, context: Context} | undefined} */
  #last;

  /** @param {Question<any>} question @param {boolean} takesSeveral Whether one number may follow on another's heels. */
  constructor(question, takesSeveral) {
    this.question = question;
    this.takesSeveral = takesSeveral;
  }

  /**
   * @param {KeyboardEvent} event @param {string[]} keys By option. @param {Context} now
   * @param {(typed: Typed, context: Context) => unknown} act Gets the context of the number's first press.
   * @returns {KeyAction | undefined}
   */
  action(event, keys, now, act) {
    if (!/^[\d.,-]$/.test(event.key)) return undefined;
    const { question } = this;
    const carried = this.#carried(event, keys);
    const text = carried ?? event.key;
    const matches = keys.filter((key) => key.startsWith(text));
    const areNumbers = keys.some((key, at) => key && key !== String(at + 1));
    if (!matches.length && !carried && !(areNumbers && /[1-9]/.test(text))) return undefined;
    const { before, context } = (carried && this.#last) || { before: question.entry, context: now };
    return () => {
      if (before !== question.entry) question.annotate(before);
      const isWhole = matches.includes(text);
      const isFinal = isWhole && matches.length === 1;
      if (!matches.length) question.complain(t("script.no_such_number", { number: text }));
      else act({ first: keys.indexOf(isWhole ? text : matches[0]), isWhole, isFinal }, context);
      const after = { time: event.timeStamp, focus: document.activeElement, at: question.entry.at };
      this.#last = isFinal ? undefined : { text, before, context, ...after };
    };
  }

  /** The number so far, if this press carries the last one's on. @param {KeyboardEvent} event @param {string[]} keys */
  #carried({ key, timeStamp }, keys) {
    const last = this.#last;
    if (!last || last.at !== this.question.entry.at || last.focus !== document.activeElement)
      return undefined;
    const begins = (/** @type {string} */ text) => keys.some((each) => each.startsWith(text));
    // A comma is a decimal mark, or stands between thousands.
    const longer = (key === "," ? [".", ""] : [key]).map((end) => last.text + end).find(begins);
    const [isPrompt, wasWhole] = [timeStamp - last.time < PAUSE_MS, keys.includes(last.text)];
    if (longer) return isPrompt || !wasWhole || !begins(key) ? longer : undefined;
    return isPrompt && !(wasWhole && this.takesSeveral) ? last.text + key : undefined;
  }
}
