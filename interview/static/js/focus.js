// Moving between questions, and what must be in view on arriving.
import { $, $$, closest, find, isTextField } from "#js/dom.js";
import { isFramed } from "#js/line.js";

/** @import { Page } from "#js/page.js" */
/** @import { Question } from "#js/question.js" */

const MARGIN = 12;
/** How much of an element must show for it to count as seen. */
const GLIMPSE = 16;
/** After this many frames with no change in its height, the page has been laid out. */
const SETTLED_FRAMES = 5;

let lastJump = new AbortController();

/** The part of the window that no bar covers. */
export function viewport() {
  const top = Math.max(0, $("#top").getBoundingClientRect().bottom);
  const bottom = Math.min(innerHeight, $("#bar").getBoundingClientRect().top || innerHeight);
  return { top, bottom, height: bottom - top };
}

/** Scrolls as Space does in a document. @param {KeyboardEvent} event */
export function turnPage({ shiftKey }) {
  scrollBy(0, (shiftKey ? -0.875 : 0.875) * viewport().height);
}

/** @param {Element} node */
export function isInView(node) {
  const [box, view] = [node.getBoundingClientRect(), viewport()];
  const overlap = Math.min(box.bottom, view.bottom) - Math.max(box.top, view.top);
  return overlap >= Math.min(box.height - 1, GLIMPSE);
}

/**
 * Runs a scroll, and again whenever the page's height changes, until that settles or the person acts.
 * What is far from the screen has only an estimated height, so the first try may miss by thousands of pixels.
 * @param {() => void} scroll
 */
export async function jump(scroll) {
  lastJump.abort();
  const own = new AbortController();
  lastJump = own;
  const { signal } = own;
  for (const name of ["keydown", "pointerdown", "wheel"])
    addEventListener(name, () => own.abort(), { capture: true, passive: true, signal });
  let [height, still] = [-1, 0];
  while (still < SETTLED_FRAMES && !signal.aborted) {
    const { scrollHeight } = document.documentElement;
    still = scrollHeight === height ? still + 1 : 0;
    height = scrollHeight;
    if (!still) scroll();
    await new Promise(requestAnimationFrame);
  }
  own.abort();
}

/** Focuses a control, scrolling no further than needed. @param {HTMLElement} control */
export function focusOn(control) {
  control.focus({ preventScroll: true });
  (control.closest(".option") ?? control).scrollIntoView({ block: "nearest" });
  control.scrollIntoView({ block: "nearest" });
}

/** The first of the panels that lead up to a question, or else its own card. @param {Question} question */
function startOf(question) {
  const all = [...question.page.questions.values()];
  const before = all.slice(0, all.indexOf(question));
  const panels = before.slice(before.findLastIndex(({ isAsked }) => isAsked) + 1);
  return (panels.find(({ card }) => !card.hidden) ?? question).card;
}

/** Shows a question from its top, with the panels before it, even if that leaves its controls below the window. @param {Question} question */
function showFromTop(question) {
  const start = startOf(question);
  question.card.scrollIntoView({ block: "nearest" });
  if (start.getBoundingClientRect().top < viewport().top) start.scrollIntoView({ block: "start" });
}

/** Moves to a question. With none, to the summary. @param {Question | undefined} question */
export function go(question) {
  if (!question) return $("#summary").focus();
  (question.controls.focusTarget() ?? $("#summary")).focus({ preventScroll: true });
  question.page.latest = question;
  jump(() => showFromTop(question));
}

/** To the next question, or the one before. @param {Page} page @param {1 | -1} step */
export function goOn(page, step = 1) {
  const all = [...page.questions.values()];
  const from = closest("#bar", document.activeElement) ? undefined : page.current;
  const index = from ? all.indexOf(from) : all.length;
  const ahead = step > 0 ? all.slice(index + 1) : all.slice(0, index).reverse();
  go(ahead.find(({ isAsked }) => isAsked) ?? (step < 0 ? page.asked[0] : undefined));
}

/** The next question in that state, going round at the end. @param {Page} page @param {import("#js/server.js").Progress} progress */
export function nextWith(page, progress) {
  const { asked, current } = page;
  const after = current ? asked.indexOf(current) + 1 : 0;
  return [...asked.slice(after), ...asked.slice(0, after)].find((question) => question.progress === progress);
}

/** Earlier rounds may fill the window. This one then starts a third of the way down. @param {Page} page */
function showRound({ state }) {
  const start = state.round && find(".round-number");
  if (start) scrollBy(0, Math.max(0, start.getBoundingClientRect().top - innerHeight / 3));
}

/** Nothing that gets the focus may lie under a bar. */
function keepClearOfBars() {
  const bars = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      const height = getComputedStyle(target).position === "sticky" ? target.clientHeight : 0;
      const name = `scrollPadding${target.id === "top" ? "Top" : "Bottom"}`;
      Object.assign(document.documentElement.style, { [name]: `${height + MARGIN}px` });
      if (target.id === "top")
        for (const side of $$("#queue, #outline")) side.style.top = `${height + MARGIN}px`;
    }
  });
  for (const bar of $$("#top, #bar")) bars.observe(bar);
}

/** The browser shows only the control that Tab reaches. Its question comes too, where both fit. @param {Page} page */
function followTab(page) {
  /** Tab is how one moves on from a text answer, so from there it counts as moving. @type {Question | undefined} */
  let left;
  page.form.addEventListener("keydown", ({ key, shiftKey, target }) => {
    if (key === "Tab") left = shiftKey ? undefined : page.questionAt(closest(".typed", target));
  });
  page.form.addEventListener("keyup", ({ key, target }) => {
    const question = key === "Tab" && page.questionAt(target);
    if (!question) return;
    const { card } = question;
    if (left && left !== question && closest(".answer", target)) showFromTop(question);
    else if (card.offsetHeight < viewport().height) card.scrollIntoView({ block: "nearest" });
  });
}

/** WebKit lets a frame move the focus only once it has had a key or a click. @param {HTMLElement} control */
function focusAtFirstKey(control) {
  const listener = (/** @type {KeyboardEvent} */ event) => {
    if (document.activeElement !== document.body) return;
    control.focus({ preventScroll: true });
    if (isTextField(control)) event.stopImmediatePropagation(); // It is typed there, and is no shortcut.
  };
  addEventListener("keydown", listener, { capture: true, once: true });
}

/** @param {Page} page */
export function mount(page) {
  for (const name of ["focusin", "pointerdown"]) {
    page.form.addEventListener(name, ({ target }) => {
      const question = page.questionAt(target);
      if (question?.isAsked || name === "focusin") page.latest = question ?? page.latest;
    });
  }
  followTab(page);
  page.on("card", ({ question, focused }) => {
    // Were the focus to go from a text field to an option, the rest of the person's typing would pick things.
    if (focused instanceof HTMLElement && focused.isConnected) focused.focus({ preventScroll: true });
    else if (focused && !isTextField(focused))
      question.controls.focusTarget()?.focus({ preventScroll: true });
  });
  keepClearOfBars();
  history.scrollRestoration = "manual";
  const first = page.asked[0]?.controls.focusTarget() ?? $("#summary");
  first.focus({ preventScroll: true });
  if (isFramed && document.activeElement !== first) focusAtFirstKey(first);
  showRound(page);
  page.latest = page.current;
}
