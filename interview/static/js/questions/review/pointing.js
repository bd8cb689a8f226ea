// Choosing lines by mouse and by touch: a click or a drag on their numbers, or a selection of their text.
import { button, closest } from "#js/dom.js";
import { NUMBER } from "#js/questions/review/lines.js";
import { t } from "#js/words.js";

/** @import { Place, Side } from "#js/questions/review/entry.js" */
/** @import { Subject } from "#js/questions/review/subject.js" */

/** @param {EventTarget | null} node */
const blockAt = (node) => closest("[data-at]", node);

/** @param {Subject} subject @param {AbortSignal} signal */
function mountNumbers(subject, signal) {
  const { lines, comments, files, views } = subject;
  /** Where the drag under way began. @type {{block: HTMLElement, side: Side | undefined} | undefined} */
  let start;
  /** @type {Place | undefined} */
  let place;

  /** @param {HTMLElement} number @param {boolean} extending */
  function begin(number, extending) {
    const block = blockAt(number);
    if (!block) return;
    // In one column, only the old number of a line that both sides have says which side is meant.
    const clicked = number.matches(".old") ? "old" : "new";
    const side = files.isSplit || (clicked === "old" && block.matches(".context")) ? clicked : undefined;
    const draft = extending && comments.draft && views.placeIn(subject, comments.draft);
    const [earlier] = draft ? lines.blocksOf(draft) : [];
    const isNear = earlier && closest(".diff-file", earlier) === closest(".diff-file", block);
    start = { block: isNear ? earlier : block, side };
    extend(block);
  }

  /** @param {HTMLElement | undefined} block */
  function extend(block) {
    if (!start || !block || !lines.root.contains(block)) return;
    place = lines.between(start.block, block, start.side);
    subject.choose(place);
  }

  function end() {
    if (!start) return;
    start = undefined;
    subject.choose();
    views.open(place);
  }

  // A finger that drags is scrolling, and makes no mouse events. A second tap takes the place of Shift.
  let isTouch = false;
  lines.root.addEventListener("pointerdown", ({ pointerType }) => {
    isTouch = pointerType === "touch";
  });
  lines.root.addEventListener("mousedown", (event) => {
    const number = event.button === 0 && closest(NUMBER, event.target);
    if (!number) return;
    event.preventDefault();
    begin(number, event.shiftKey || isTouch);
  });
  lines.root.addEventListener("mouseover", ({ target }) => extend(blockAt(target)));
  addEventListener("mouseup", end, { signal });
  // A screen reader clicks with no mouse button.
  lines.root.addEventListener("click", ({ target, detail }) => {
    const number = detail === 0 && closest(NUMBER, target);
    if (!number) return;
    begin(number, false);
    end();
  });
}

/** A button beside the selection, for whoever has no `c` key or doesn't know it. @param {Subject} subject @param {AbortSignal} signal */
function mountSelection({ root, lines, views, files }, signal) {
  /** A tap on the button may end the selection before the click arrives. @type {Place | undefined} */
  let place;
  let timer = 0;
  let isDragging = false;
  const offer = button(t("script.add_comment"), () => views.open(place), {
    className: "offer primary",
    hidden: true,
  });
  offer.addEventListener("mousedown", (event) => event.preventDefault());
  root.append(offer);

  function update() {
    place = isDragging || root.hidden ? undefined : lines.selected();
    offer.hidden = !place;
    const end = place && lines.rangesOf(place).at(-1)?.getClientRects();
    const box = end?.[end.length - 1] ?? (place && lines.blocksOf(place).at(-1)?.getBoundingClientRect());
    if (!box) return;
    const around = root.getBoundingClientRect();
    const left = Math.min(box.right - around.left - offer.offsetWidth / 2, around.width - offer.offsetWidth);
    Object.assign(offer.style, { left: `${Math.max(0, left)}px`, top: `${box.bottom - around.top}px` });
  }

  function updateSoon() {
    clearTimeout(timer);
    timer = setTimeout(update, 120);
  }

  lines.root.addEventListener("pointerdown", ({ target, clientX, pointerType }) => {
    isDragging = pointerType === "mouse";
    const box = files.isSplit ? closest(".two-sides", target)?.getBoundingClientRect() : undefined;
    if (box) lines.root.dataset.selecting = clientX < box.left + box.width / 2 ? "old" : "new";
    else delete lines.root.dataset.selecting;
  });
  const release = () => {
    isDragging = false;
    updateSoon();
  };
  addEventListener("pointerup", release, { signal });
  document.addEventListener("selectionchange", updateSoon, { signal });
}

/** @param {Subject} subject @param {AbortSignal} signal */
export function mountPointing(subject, signal) {
  mountNumbers(subject, signal);
  mountSelection(subject, signal);
}
