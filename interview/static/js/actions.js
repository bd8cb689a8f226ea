// Clicks on buttons that name an action in `data-do`, and the simplest of those actions.
import { $, closest } from "#js/dom.js";
import { Menu } from "#js/menu.js";

/** @import { Page } from "#js/page.js" */

/** A button's first click often moves things, so the second of a double click would hit something else. */
function ignoreSecondClicks() {
  const movesThings = ":is([data-do], [data-once] :is(a, button, label)):not([data-repeats])";
  let once = false;
  for (const name of /** @type {const} */ (["mousedown", "click"])) {
    const listener = (/** @type {MouseEvent} */ event) => {
      if (event.detail === 1) once = Boolean(closest(movesThings, event.target));
      if (event.detail < 2 || !once) return;
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener(name, listener, true);
  }
}

/** `boot.js` applies it. @param {Page} page */
function toggleTheme(page) {
  const { dataset } = document.documentElement;
  dataset.mode = dataset.scheme === "dark" ? "light" : "dark";
  dispatchEvent(new Event("modechange"));
  try {
    sessionStorage.setItem(`mode:${page.id}`, dataset.mode);
  } catch {
    // Storage is blocked, so the choice lasts until a reload.
  }
}

/** @param {Page} page */
export function mount(page) {
  ignoreSecondClicks();
  document.addEventListener("click", (event) => {
    // By its path, since a listener nearer to the target may have removed it.
    const source = event.composedPath().find((node) => node instanceof HTMLElement && node.dataset.do);
    if (source instanceof HTMLElement) page.act(source.dataset.do ?? "", source);
  });
  page.onAction("close", (source) => source.closest("dialog")?.close());
  page.onAction("theme", () => toggleTheme(page));
  const menu = new Menu("page-tools", "menu");
  page.onAction("menu", (source) => {
    $('[data-do="save"]', menu.list).hidden = page.form.hidden;
    menu.open(source);
  });
}
