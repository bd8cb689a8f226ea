// A review: the verdict's rows, under lines and pictures that take comments.
import { $$, closest, find, isTextField } from "#js/dom.js";
import { focusOn, isInView, jump, turnPage } from "#js/focus.js";
import { repeating } from "#js/keyboard.js";
import { blank as choice } from "#js/questions/choice/entry.js";
import { Choice } from "#js/questions/choice.js";
import { Comments } from "#js/questions/review/comments.js";
import { suggested } from "#js/questions/review/entry.js";
import { Picture } from "#js/questions/review/picture.js";
import { Subject } from "#js/questions/review/subject.js";

/** @import { KeyAction, Question } from "#js/question.js" */
/** @import { Fields } from "#js/questions/review/entry.js" */

/** @type {Fields} */
export const blank = { ...choice, comments: [], viewed: [] };

class Review extends Choice {
  /** Whether Tab brought the focus to the verdict, rather than the page. */
  isTabbedTo = false;

  /** @param {Question<Fields>} question */
  constructor(question) {
    super(/** @type {Question<any>} */ (question));
    const comments = new Comments(question, (comment) =>
      comment.box ? this.pictures.find(({ index }) => index === (comment.image ?? 0)) : this.subject,
    );
    const root = find(".subject", this.card);
    this.comments = comments;
    /** @type {Subject | undefined} */
    this.subject = root && new Subject(question, root, comments);
    /** @type {Picture[]} */
    this.pictures = $$(".pictured", this.card).map((each) => new Picture(each, comments));
    find(".finish", root ?? this.list)?.addEventListener("click", () => this.finish());
    this.list.addEventListener("keyup", ({ key }) => {
      this.isTabbedTo ||= key === "Tab";
    });
    this.list.addEventListener("focusout", ({ relatedTarget }) => {
      this.isTabbedTo &&= closest(".answer", relatedTarget) === this.list;
    });
    // The list of problems is at the top of the page, and what is missing may be thousands of lines below.
    const onProblem = (/** @type {Question} */ { card, page, problem }) => {
      const isAlone = card === this.card && page.asked.length === 1;
      if (isAlone && page.isSubmitting && problem) queueMicrotask(() => this.finish());
    };
    question.page.on("problem", onProblem, question.signal);
  }

  /** A snapshot brings its comments, but its verdict would be a preselection. */
  get shown() {
    return this.question.entry.touched ? super.shown : { ...super.shown, picks: [] };
  }

  paint() {
    super.paint();
    this.comments.paint();
    this.subject?.paint();
    for (const picture of this.pictures) picture.paint();
  }

  given() {
    return this.question.entry.touched ? super.given() : [];
  }

  isAnswered() {
    return this.given().length > 0;
  }

  forCopy() {
    const comments = this.comments.reported().map(({ comment, located }) => {
      const suggestion = suggested(comment, located.quote);
      return { ...located, text: comment.text, suggestion, delete_the_quote: suggestion === "" };
    });
    return { picks: this.shown.picks, notes: this.shown.notes, comments };
  }

  /** Goes to the verdict, with the list of comments above it. */
  finish() {
    const target = this.focusTarget();
    jump(() => {
      this.list.scrollIntoView({ block: "center" });
      if (target) focusOn(target);
    });
  }

  /** @param {string} key @param {HTMLElement} target @param {KeyboardEvent} event @returns {KeyAction | undefined} */
  key(key, target, event) {
    if (closest(".review-comment", target) && key === "Escape") return () => this.comments.close(target);
    if (isTextField(target)) return super.key(key, target, event);
    const picture = this.pictures.find(({ spots }) => spots === target);
    const own = picture ? picture.key(key, event) : this.subject?.key(key, target, event);
    const [first] = this.pictures;
    const reading = own ?? (first && !picture && key === "c" ? () => first.spots.focus() : undefined);
    if (reading) return Object.assign(reading, { reads: true });
    if (key === "Escape" && closest(".subject, .pictured", target)) {
      // The verdict takes the keys again, and the page stays where it is being read.
      return () => this.focusTarget()?.focus({ preventScroll: true });
    }
    // The focus waits on "Approve" all the while that the person reads.
    if (key === " " && this.list.contains(target) && !this.isTabbedTo)
      return repeating(() => turnPage(event));
    const wouldPick = (key === "Enter" || key === "x") && this.list.contains(target);
    if (wouldPick && !isInView(target)) return () => this.finish();
    return super.key(key, target, event);
  }
}

/** @param {Question<Fields>} question */
export const mount = (question) => new Review(question);
