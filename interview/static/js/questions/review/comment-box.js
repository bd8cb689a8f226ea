// One comment in the page. Its text is always in a field, so there is no mode for editing and nothing to save.
import { button, element, setText, setValue } from "#js/dom.js";
import { jump } from "#js/focus.js";
import { t } from "#js/words.js";

/** @import { Comments } from "#js/questions/review/comments.js" */
/** @import { Comment, Located } from "#js/questions/review/entry.js" */

/** The text with a code for each character that hides or reorders text, but for joiners. @param {string} text */
const withCodes = (text) =>
  text.replace(/(?!\p{Join_Control})[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (found) => {
    const code = Number(found.codePointAt(0)).toString(16).toUpperCase();
    return `<U+${code.padStart(4, "0")}>`;
  });

/** Such as "db.py, line 14 (old)". The new side goes without saying. @param {Located} located @param {boolean} withFile */
export function placeInWords({ file, side, lines, box, selector, quote }, withFile) {
  const [first, last] = lines ?? [];
  const numbers = lines && t(first === last ? "script.line" : "script.lines", { first, last });
  const spot = box && t(box[2] || box[3] ? "script.box" : "script.point");
  const whole = !box && quote === undefined && t("script.whole_file");
  const parts = [withFile && file?.split(/[/\\]/).at(-1), numbers, spot, selector, whole].filter(Boolean);
  return withCodes(parts.join(", ")) + (side === "old" ? ` (${t("script.side_old")})` : "");
}

export class CommentBox {
  /** @param {Comment} comment @param {Located} located @param {Comments} comments */
  constructor(comment, located, comments) {
    this.comment = comment;
    this.located = located;
    const save = (/** @type {Partial<Comment>} */ changes) => comments.save({ ...this.comment, ...changes });
    const where = element(
      "span",
      { className: "where", id: `comment-${comment.id}` },
      comment.reply_to ? t("script.your_reply") : placeInWords(located, false),
    );
    const field = { rows: 1, "aria-describedby": where.id };
    this.number = element("span", { className: "tally" });
    this.text = element("textarea", {
      ...field,
      dir: "auto",
      "aria-label": t("script.comment"),
      placeholder: t("script.comment_hint"),
    });
    this.suggestion = element("textarea", {
      ...field,
      spellcheck: false,
      placeholder: t("script.suggestion_empty"),
    });
    this.suggested = element("label", { className: "suggested" }, t("script.suggestion"), this.suggestion);
    this.text.addEventListener("input", () => save({ text: this.text.value }));
    this.suggestion.addEventListener("input", () => save({ suggestion: this.suggestion.value }));

    // What was typed comes back if the suggestion is taken away and then asked for again.
    let setAside = located.quote;
    this.suggest = button("", () => {
      const { suggestion } = this.comment;
      save({ suggestion: suggestion === undefined ? setAside : undefined });
      setAside = suggestion ?? setAside;
      (suggestion === undefined ? this.suggestion : this.text).focus();
    });
    this.suggest.hidden = !comment.rows;
    const done = button(t("script.done"), () => comments.close(this.root), { className: "done" });
    const remove = button(t("script.delete"), () => comments.delete(this.comment));
    const tools = element("span", { className: "comment-tools" }, this.suggest, remove, done);
    const more = element("p", { className: "hint with-touch more-lines" }, t("script.more_lines"));
    const head = element("p", { className: "comment-head" }, this.number, where);
    this.editor = element("div", { className: "editor" }, head, this.text, this.suggested, more, tools);
    // Words that the view may not show.
    if (comment.quote)
      head.after(element("blockquote", { dir: "auto" }, comment.quote.split("\n").map(withCodes).join("\n")));
    this.more = more;

    this.undo = button(t("script.undo_delete"), () => {
      save({});
      this.focus("nearest");
    });
    this.gone = element("p", { className: "gone" }, t("script.comment_deleted"), " ", this.undo);
    this.root = element("div", { className: "review-comment" }, this.editor, this.gone);
    this.root.dataset.side = comment.side ?? "";
  }

  /** @param {Comment} comment @param {number} number Its place among the comments, or 0 if it is deleted. */
  paint(comment, number) {
    if (comment === this.comment && this.number.textContent === String(number)) return;
    this.comment = comment;
    this.editor.hidden = !number;
    this.gone.hidden = number > 0;
    this.more.hidden = Boolean(
      comment.text || !comment.rows || comment.reply_to || comment.columns || comment.suggestion,
    );
    this.suggested.hidden = comment.suggestion === undefined;
    setText(this.number, String(number));
    setText(this.suggest, t(this.suggested.hidden ? "script.suggest" : "script.unsuggest"));
    setValue(this.text, (number && comment.text) || "");
    setValue(this.suggestion, (number && comment.suggestion) || "");
  }

  /** @param {ScrollLogicalPosition} block */
  focus(block) {
    (this.editor.hidden ? this.undo : this.text).focus({ preventScroll: true });
    jump(() => this.root.scrollIntoView({ block }));
  }

  remove() {
    const holder = this.root.parentElement;
    this.root.remove();
    if (holder?.matches(".review-comments:empty")) (holder.closest(".comment-row") ?? holder).remove();
  }
}
