// A review's comments: each one's box at its place, and the list of them above the verdict.
// One that says nothing yet is only this page's draft, and is never in the entry.
import { $, closest, element, isComposing, setText } from "#js/dom.js";
import { CommentBox, placeInWords } from "#js/questions/review/comment-box.js";
import { Conversations } from "#js/questions/review/conversations.js";
import { inOrder, saysSomething } from "#js/questions/review/entry.js";
import { announce, t } from "#js/words.js";

/** @import { Question } from "#js/question.js" */
/** @import { Comment, Fields, Located, Place } from "#js/questions/review/entry.js" */

/**
 * What comments can be on: the lines, a picture or a page.
 * @typedef {object} Surface
 * @property {(place: Place) => Located} locate
 * @property {(place: Place) => HTMLElement | undefined} holder The element for the boxes of that place.
 * @property {(place: Place) => void} reveal Unfolds what hides it.
 * @property {(place: Place) => void} focus Gives it the keys.
 * @property {(place: Place, conversation: HTMLElement) => void} [showEarlier] Marks an earlier comment's place.
 */

export class Comments {
  /** @type {Map<string, CommentBox>} */
  boxes = new Map();
  /** @type {Comment | undefined} */
  draft;
  /** Those that were deleted in this page, and can be brought back. @type {Map<string, Comment>} */
  deleted = new Map();
  /** Those on show, in order: the entry's and the draft. @type {Comment[]} */
  shown = [];
  list = element("ol", { className: "comment-list", "aria-label": t("script.comments"), hidden: true });

  /** @param {Question<Fields>} question @param {(place: Place) => Surface | undefined} surfaceOf */
  constructor(question, surfaceOf) {
    this.question = question;
    this.surfaceOf = surfaceOf;
    const { card, signal } = question;
    this.earlier = new Conversations(card, this);
    $(".answer", card).before(this.list);
    // Not when the focus leaves: closing a box moves the lines, and the click under way would miss.
    const dropDraft = (/** @type {MouseEvent} */ event) => {
      const box = this.draft && this.boxes.get(this.draft.id)?.root;
      if (box && !box.contains(document.activeElement) && !event.composedPath().includes(box))
        this.dropDraft();
    };
    addEventListener("click", dropDraft, { signal });
    // In a pull request this key posts the comment, so out of habit it would submit the whole review.
    card.addEventListener("keydown", (event) => {
      const { key, target, ctrlKey, metaKey } = event;
      if (key !== "Enter" || !(ctrlKey || metaKey) || isComposing(event)) return;
      if (!closest(".review-comment", target)) return;
      event.preventDefault();
      this.close(target);
    });
  }

  /** @param {Comment[]} comments */
  inOrder(comments) {
    return inOrder(comments, (comment) => this.boxOf(comment).located.index ?? 0);
  }

  /** Brings all of them to the elements that now show their places. */
  replace() {
    for (const box of this.boxes.values()) box.remove();
    this.earlier.place();
    this.question.controls.paint();
  }

  /** Those that the agent will get, in order. */
  reported() {
    return this.inOrder(this.question.entry.comments)
      .map((comment) => ({ comment, located: this.boxOf(comment).located }))
      .filter(({ comment, located }) => saysSomething(comment, located.quote));
  }

  /** Starts a comment, or goes to the one that is on just that place. @param {Place | undefined} place */
  open(place) {
    if (!place) return;
    const key = (/** @type {Place} */ { rows, side, columns, box, image, file, since, element, reply_to }) =>
      String([
        rows,
        side,
        columns,
        box,
        image || 0,
        file,
        since,
        element?.selector,
        element?.page || "",
        reply_to,
      ]);
    const existing = this.question.entry.comments.find((comment) => key(comment) === key(place));
    const comment = existing ?? { id: Math.random().toString(36).slice(2, 10), ...place };
    this.draft = existing ? undefined : comment;
    getSelection()?.removeAllRanges();
    if (!existing && saysSomething(comment, undefined)) this.save(comment);
    this.question.controls.paint();
    this.go(comment);
  }

  /** @param {Comment} comment @param {ScrollLogicalPosition} block */
  go(comment, block = "nearest") {
    this.surfaceOf(comment)?.reveal(comment);
    this.earlier.of(comment)?.querySelector("details")?.toggleAttribute("open", true);
    this.boxOf(comment).focus(block);
  }

  /** Leaves the box that holds this node, for the place that it is on. @param {EventTarget | null} node */
  close(node) {
    const box = [...this.boxes.values()].find(({ root }) => root === closest(".review-comment", node));
    const conversation = box && this.earlier.of(box.comment);
    if (box) this.surfaceOf(box.comment)?.focus(box.comment);
    this.dropDraft();
    if (conversation && box.root.contains(document.activeElement)) $("summary", conversation).focus();
  }

  dropDraft() {
    if (!this.draft) return;
    this.draft = undefined;
    this.question.controls.paint();
  }

  /** It is beside the answer, so it never picks a verdict. @param {Comment} comment */
  save(comment) {
    const { comments } = this.question.entry;
    const keeps = saysSomething(comment, this.boxOf(comment).located.quote);
    const isKept = comments.some(({ id }) => id === comment.id);
    if (!keeps || this.draft?.id === comment.id) this.draft = keeps ? undefined : comment;
    this.deleted.delete(comment.id);
    if (!isKept && !keeps) return this.question.controls.paint();
    const replaced = comments.flatMap((each) => (each.id !== comment.id ? [each] : keeps ? [comment] : []));
    this.question.annotate({ comments: isKept ? replaced : [...comments, comment] });
  }

  /** @param {Comment} comment */
  delete(comment) {
    if (comment.id === this.draft?.id) return this.close(this.boxOf(comment).root);
    this.deleted.set(comment.id, comment);
    this.question.annotate({ comments: this.question.entry.comments.filter(({ id }) => id !== comment.id) });
    this.boxOf(comment).focus("nearest");
    announce(t("script.comment_deleted"));
  }

  /** @param {Comment} comment */
  boxOf(comment) {
    const box =
      this.boxes.get(comment.id) ??
      new CommentBox(
        comment,
        this.surfaceOf(comment)?.locate(comment) ?? { file: this.earlier.of(comment)?.dataset.file },
        this,
      );
    this.boxes.set(comment.id, box);
    return box;
  }

  paint() {
    const { comments } = this.question.entry;
    // Another page may have brought either into the entry.
    const absent = (/** @type {Comment | undefined} */ own) =>
      own && !comments.some(({ id }) => id === own.id) ? [own] : [];
    const [draft, deleted] = [absent(this.draft), [...this.deleted.values()].flatMap(absent)];
    this.shown = this.inOrder([...comments, ...draft]);
    const all = this.inOrder([...comments, ...draft, ...deleted]);
    const ids = new Set(all.map(({ id }) => id));
    for (const [id, box] of this.boxes) {
      if (ids.has(id)) continue;
      box.remove();
      this.boxes.delete(id);
    }
    // From the last, so that a new box can go before its successor. No box moves, which would cost it the focus.
    /** @type {HTMLElement | undefined} */
    let next;
    for (const comment of all.toReversed()) {
      const box = this.boxOf(comment);
      const conversation = this.earlier.of(comment);
      const holder =
        box.root.parentElement ??
        (conversation ? $(".replies", conversation) : this.surfaceOf(comment)?.holder(comment));
      if (!box.root.parentElement)
        holder?.insertBefore(box.root, next?.parentElement === holder ? next : null);
      box.paint(comment, this.shown.indexOf(comment) + 1);
      next = box.root;
    }
    this.paintList();
  }

  paintList() {
    const reported = this.reported();
    const { list } = this;
    list.hidden = !reported.length;
    while (list.children.length > reported.length) list.lastElementChild?.remove();
    for (const [at, { comment, located }] of reported.entries()) {
      const item = list.children[at] ?? list.appendChild(this.listItem(at));
      setText($(".where", item), placeInWords(located, true));
      setText($(".said", item), comment.text?.trim() || (comment.box ? "" : t("script.suggestion")));
    }
  }

  /** @param {number} at */
  listItem(at) {
    const parts = ["where", "said"].map((className) => element("bdi", { className }));
    const link = element("button", { type: "button" }, parts[0], " ", parts[1]);
    link.addEventListener("click", () => this.go(this.reported()[at].comment, "center"));
    return element("li", {}, link);
  }
}
