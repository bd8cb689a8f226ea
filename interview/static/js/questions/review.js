// A review: the verdict's rows, under lines, pictures and pages that take comments.
import { $$, closest, find, isTextField } from "#js/dom.js";
import { focusOn, isInView, jump, turnPage } from "#js/focus.js";
import { repeating } from "#js/keyboard.js";
import { blank as choice } from "#js/questions/choice/entry.js";
import { Choice } from "#js/questions/choice.js";
import { Comments } from "#js/questions/review/comments.js";
import { suggested } from "#js/questions/review/entry.js";
import { Picture } from "#js/questions/review/picture.js";
import { Prototype } from "#js/questions/review/prototype.js";
import { Verdicts } from "#js/questions/review/verdicts.js";
import { Views } from "#js/questions/review/views.js";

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
    const comments = new Comments(question, ({ box, element, image = 0, rows, file }) => {
      if (box || element) return [...this.pictures, ...this.prototypes].find(({ index }) => index === image);
      return rows || file !== undefined ? this.views : undefined;
    });
    const roots = $$(".subject", this.card);
    this.comments = comments;
    /** @type {Views | undefined} */
    this.views = roots.length ? new Views(question, roots, comments) : undefined;
    /** @type {Prototype[]} */
    this.prototypes = $$(".prototype", this.card).map((each) => new Prototype(each, comments));
    const own = this.prototypes.find(({ root }) => "hasLines" in root.dataset);
    if (this.views && own) this.views.onReveal = () => own.showSource(true);
    this.verdicts = find("#bar .verdicts") && new Verdicts(question, () => this.finish());
    /** @type {Picture[]} */
    this.pictures = $$(".pictured", this.card).map((each) => new Picture(each, comments));
    for (const button of $$(".finish", this.card)) button.addEventListener("click", () => this.finish());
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
    this.paint();
    comments.earlier.place();
  }

  /** The view of the lines that is on show. */
  get subject() {
    return this.card.matches(".hides-lines") ? undefined : this.views?.active;
  }

  /** With verdicts for buttons, the keys start in what is to be read. */
  focusTarget() {
    if (!this.verdicts) return super.focusTarget();
    return (
      this.subject?.lines.root ??
      find("fieldset .point, fieldset [data-zoom]", this.card) ??
      this.verdicts.group
    );
  }

  /** A snapshot brings its comments, but its verdict would be a preselection. */
  get shown() {
    return this.question.entry.touched ? super.shown : { ...super.shown, picks: [] };
  }

  paint() {
    super.paint();
    this.comments.paint();
    this.views?.active.paint();
    for (const surface of [...this.pictures, ...this.prototypes]) surface.paint();
    this.verdicts?.paint(this.views?.active.files.progress, this.comments.list.children.length);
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
      const { index, ...place } = located;
      return {
        ...place,
        text: comment.text,
        reply_to: comment.reply_to,
        suggestion,
        delete_the_quote: suggestion === "",
      };
    });
    return { picks: this.shown.picks, notes: this.shown.notes, comments };
  }

  /** Goes to the verdict, with the list of comments above it. */
  finish() {
    const target = this.verdicts
      ? (find("button", this.comments.list) ?? find("#comment"))
      : this.focusTarget();
    jump(() => {
      (this.verdicts ? target : this.list)?.scrollIntoView({ block: "center" });
      if (target) focusOn(target);
    });
  }

  /** @param {string} key @param {HTMLElement} target @param {KeyboardEvent} event @returns {KeyAction | undefined} */
  key(key, target, event) {
    if (closest(".review-comment", target) && key === "Escape") return () => this.comments.close(target);
    if (isTextField(target)) return super.key(key, target, event);
    const picture = this.pictures.find(({ spots }) => spots === target);
    const own = picture ? picture.key(key, event) : this.subject?.key(key, target, event);
    const [[first], [page]] = [this.pictures, this.prototypes];
    const mark = page ? () => page.point(true) : first && (() => first.spots.focus());
    const reading = own ?? (!picture && key === "c" ? mark : undefined);
    if (reading) return Object.assign(reading, { reads: true });
    if (key === "Escape" && closest(".subject, .pictured", target) && target !== this.focusTarget()) {
      // The verdict takes the keys again, and the page stays where it is being read.
      return () => this.focusTarget()?.focus({ preventScroll: true });
    }
    if (this.verdicts) return undefined;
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
