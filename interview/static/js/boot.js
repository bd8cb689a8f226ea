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
