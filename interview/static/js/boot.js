// Runs before the first paint: sets the colour scheme, looks after input that comes before the other scripts,
// and holds back keys and clicks meant for something else.
{
  const root = document.documentElement;
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const applyScheme = () => {
    const { mode } = root.dataset;
    const scheme = mode === "auto" ? (dark.matches ? "dark" : "light") : mode;
    root.dataset.scheme = scheme;
    for (const link of document.querySelectorAll("link[data-scheme]")) {
      link.setAttribute("media", link.getAttribute("data-scheme") === scheme ? "all" : "not all");
    }
    dispatchEvent(new Event("schemechange"));
  };
  try {
    root.dataset.mode = sessionStorage.getItem(`mode:${root.dataset.interview}`) ?? root.dataset.mode;
  } catch {
    // Storage is blocked, so the setting stands.
  }
  applyScheme();
  dark.addEventListener("change", applyScheme);
  addEventListener("modechange", applyScheme);

  // The rest of a double click that began on the page before would pick or submit what nobody has read.
  let isClickOurs = false;
  for (const name of /** @type {const} */ (["mousedown", "click"])) {
    const listener = (/** @type {MouseEvent} */ event) => {
      isClickOurs ||= event.detail === 1;
      if (isClickOurs || !event.detail) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    addEventListener(name, listener, true);
  }

  // Clicking a preselected option changes no control, and yet makes it an answer.
  addEventListener("click", ({ target }) => {
    if ("mounted" in root.dataset || !(target instanceof HTMLInputElement)) return;
    if (target.matches('[type="radio"], [type="checkbox"]'))
      target.closest(".card")?.setAttribute("data-clicked", "");
  });

  // Nothing else saves what is entered before the other scripts run, and a reload would lose it.
  /** @typedef {{card: string, index: number, value: string, rendered: string, checked: boolean}} EarlyInput */
  const EARLY = `early:${root.dataset.interview}`;
  /** @type {Map<Element, EarlyInput>} */
  const entered = new Map();
  /** From before a reload, until its control is there again. @type {EarlyInput[]} */
  let carried = [];
  /** @param {string} card */
  const controlsOf = (card) =>
    /** @type {HTMLInputElement[]} */ ([
      ...document.querySelectorAll(`#${card} :is(textarea, input):not([type=password], [type=file])`),
    ]);
  /** @param {(storage: Storage) => unknown} use */
  const withStorage = (use) => {
    try {
      use(sessionStorage);
    } catch {
      // It is blocked or full.
    }
  };
  /** @param {EventTarget | null} target */
  const keep = (target) => {
    const card = !("mounted" in root.dataset) && target instanceof Element && target.closest(".card")?.id;
    const control = /** @type {HTMLInputElement} */ (target);
    const index = card ? controlsOf(card).indexOf(control) : -1;
    if (!card || index < 0) return;
    const { value, defaultValue: rendered, checked } = control;
    entered.delete(control); // The latest pick comes last.
    entered.set(control, { card, index, value, rendered, checked });
    withStorage((storage) => storage.setItem(EARLY, JSON.stringify([...carried, ...entered.values()])));
  };
  withStorage((storage) => (carried = JSON.parse(storage.getItem(EARLY) ?? "[]")));
  addEventListener("input", ({ target }) => keep(target));
  addEventListener("mounted", () => withStorage((storage) => storage.removeItem(EARLY)));
  // The parser has stopped, and the modules have yet to run.
  const onParsed = () => {
    for (const input of carried) {
      const control = controlsOf(input.card)[input.index];
      if (!control) continue;
      carried = carried.filter((other) => other !== input);
      if (!/radio|checkbox/.test(control.type))
        control.value = control.value === input.rendered ? input.value : `${input.value} ${control.value}`;
      else if (control.value === input.value) control.checked = input.checked;
      keep(control);
    }
  };
  document.addEventListener("readystatechange", onParsed, { once: true });

  // No event says that a page was cut off. So it is said when the person tries what needs the scripts.
  const tellOfLoading = () =>
    document.querySelector("#loading")?.toggleAttribute("hidden", "mounted" in root.dataset);
  addEventListener("mounted", tellOfLoading);
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("[data-do]")) tellOfLoading();
  });
  addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) tellOfLoading();
  });

  // Any of these would have the browser leave the form.
  addEventListener("submit", (event) => event.preventDefault());
  for (const name of /** @type {const} */ (["dragover", "drop"])) {
    addEventListener(name, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  }

  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const query = new URLSearchParams(location.search);
  // A page that waited for this round takes no focus, and has seen that nobody is typing in it.
  if (query.has("viewer") && !query.has("idle") && arrival?.type !== "reload") {
    const PAUSE = 300;
    let timer = 0;
    let lastKey = 0;
    const release = () => {
      if ("guarded" in root.dataset) performance.mark("unguarded"); // For the benchmark and for profiles.
      delete root.dataset.guarded;
    };
    const hold = () => {
      root.dataset.guarded = "";
      lastKey = performance.now();
      clearTimeout(timer);
      timer = setTimeout(release, PAUSE);
    };
    hold();
    // A window may get the focus later than it loads, and only then do the stray keys reach it.
    if (!document.hasFocus()) addEventListener("focus", hold, { once: true });
    addEventListener(
      "keydown",
      (event) => {
        // By the key's own time, since a busy page may run the timer before keys that were pressed earlier.
        if (!("guarded" in root.dataset) && event.timeStamp - lastKey >= PAUSE) return;
        event.preventDefault();
        event.stopImmediatePropagation();
        hold();
      },
      true,
    );
    addEventListener("pointerdown", () => {
      lastKey = -PAUSE;
      release();
    });
  }
}
