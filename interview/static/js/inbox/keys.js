// The keys of the list and of the history.
import { $$, closest, isComposing, isTextField } from "#js/dom.js";

/** @import { History } from "#js/inbox/history.js" */
/** @import { List } from "#js/inbox/list.js" */

/** For so long after a letter that means nothing here, the person is taken to be typing for another window. */
const STRAY_MS = 1000;
/** A dismissal can't be undone, so `e` waits this long for a key that shows it to be a slip. */
const WORD_MS = 300;
const STEPS = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1, End: Infinity, Home: -Infinity };

/** @param {List} list @param {History} past @param {(hash: string) => void} go */
export function mountKeys(list, past, go) {
  let strayAt = -Infinity;
  /** Whether a letter has put the focus on Allow, which then takes Enter alone. */
  let isArmed = false;

  /** The row that `e` is about to dismiss. @type {{key: string, timer: number} | undefined} */
  let dismissal;

  /** @param {number} timeStamp */
  const isStray = (timeStamp) => timeStamp < strayAt + STRAY_MS;

  /** @param {boolean} isMeant */
  function settleDismissal(isMeant) {
    clearTimeout(dismissal?.timer);
    if (dismissal && isMeant) list.dismiss(dismissal.key);
    dismissal = undefined;
  }

  /** @param {string} key */
  function startDismissal(key) {
    clearTimeout(dismissal?.timer);
    dismissal = { key, timer: setTimeout(settleDismissal, WORD_MS, true) };
  }

  /** @param {number} step */
  function move(step) {
    if (!list.view.hidden) return list.move(step);
    const stops = [past.field, ...$$(".head", past.view)];
    const at = stops.findIndex((stop) => stop.contains(document.activeElement));
    stops[Math.max(0, Math.min(at + step, stops.length - 1))]?.focus();
  }

  /** @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
  function onRow({ key, target, repeat, timeStamp }) {
    if (repeat || isStray(timeStamp)) return undefined;
    if (key === "Delete") return () => list.dismiss();
    if (key === "e") return () => startDismissal(list.selected);
    if (key === "Enter" && !closest("button.head", target)) return undefined;
    const control = list.pane?.controlFor(key) ?? (key === "Enter" ? list.pane?.element : undefined);
    if (!control) return undefined;
    return () => {
      list.pane?.focusOn(control);
      isArmed = key === "a";
    };
  }

  /** @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
  function actionFor(event) {
    const { key, target } = event;
    if (target === past.field) {
      if (key === "Escape" && !past.field.value) return () => go("");
      return key === "ArrowDown" || key === "Enter" ? () => move(1) : undefined;
    }
    if (key === "Escape" && !list.view.hidden) return () => list.focus();
    if (isTextField(target)) return undefined;
    // In the pane, the arrows scroll.
    const step = key.length > 1 && closest(".pane", target) ? 0 : STEPS[/** @type {"j"} */ (key)];
    if (step) return () => move(step);
    if (key === "Escape" || key === "i") return () => go("");
    if (key !== "/") return list.view.hidden ? undefined : onRow(event);
    return () => {
      go("#history");
      past.field.focus();
    };
  }

  document.addEventListener("keydown", (event) => {
    // Stray typing ends only with a pause, whatever its keys mean here.
    if (isStray(event.timeStamp)) strayAt = event.timeStamp;
    if (event.ctrlKey || event.metaKey || event.altKey || isComposing(event)) return;
    if (dismissal && event.key === "e") return startDismissal(dismissal.key);
    const isLetter = event.key.length === 1;
    const isInWord = dismissal && (isLetter || !(event.key in STEPS));
    settleDismissal(!isInWord);
    if (isInWord) strayAt = event.timeStamp;
    const isOnApproval = Boolean(closest(".approval", event.target));
    const isSlip = isOnApproval && (event.repeat || (isArmed && isLetter));
    const isStrayPress = isStray(event.timeStamp) && event.key !== "Tab";
    if (isSlip || (isStrayPress && closest(".pane button", event.target))) {
      event.preventDefault();
      [strayAt, isArmed] = [event.timeStamp, false];
      return list.focus();
    }
    isArmed &&= isOnApproval && event.key !== "Tab";
    const action = actionFor(event);
    if (!action && isLetter && !isTextField(event.target)) strayAt = event.timeStamp;
    if (!action) return;
    event.preventDefault();
    action();
  });
}
