// The comments of earlier rounds. Each stands where its lines are now, and can be answered.
import { $, $$ } from "#js/dom.js";

/** @import { Comments } from "#js/questions/review/comments.js" */
/** @import { Place } from "#js/questions/review/entry.js" */

export class Conversations {
  /** @param {HTMLElement} card @param {Comments} comments */
  constructor(card, comments) {
    this.comments = comments;
    this.all = $$(".conversation", card).map((root) => {
      const { id, ...place } = /** @type {Place & {id?: string}} */ (
        JSON.parse(root.dataset.place ?? "") ?? {}
      );
      root.dataset.side = place.side ?? "";
      const reply = { ...place, reply_to: root.dataset.last };
      $(".answer-reply", root).addEventListener("click", () => comments.open(reply));
      return { root, place, home: root.parentElement };
    });
  }

  /** The one that a comment goes on from. @param {Place} place */
  of({ reply_to }) {
    return reply_to ? this.all.find(({ root }) => root.dataset.last === reply_to)?.root : undefined;
  }

  /** Moves each to its place. What the view doesn't show stands above it, unless it is an old one. */
  place() {
    for (const { root, place, home } of this.all.toReversed()) {
      const [surface, before] = [this.comments.surfaceOf(place), root.parentElement];
      const isCurrent = $("details", root, HTMLDetailsElement).open;
      const holder = surface?.holder(place);
      (holder ?? home)?.prepend(root);
      root.hidden = !holder && !isCurrent && Boolean(surface);
      surface?.showEarlier?.(place, root);
      if (before?.matches(".review-comments:empty")) (before.closest(".comment-row") ?? before).remove();
    }
  }
}
