// Runs before the first paint: sets the colour scheme, and holds back keys and clicks meant for something else.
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

  // Any of these would have the browser leave the form.
  addEventListener("submit", (event) => event.preventDefault());
  for (const name of /** @type {const} */ (["dragover", "drop"])) {
    addEventListener(name, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  }

  // While it is guarded the form doesn't show, so no key is dropped that was pressed in answer to it.
  const PAUSE = 300;
  let timer = 0;
  let lastKey = -PAUSE;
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
  addEventListener(
    "keydown",
    (event) => {
      // By the key's own time, since a busy page may get to it only after the form has come into view.
      const shownAt = Math.max(lastKey + PAUSE, Number(root.dataset.mounted ?? Infinity));
      const isBrowsers = event.ctrlKey || event.metaKey || event.altKey || /^F\d/.test(event.key);
      if (event.timeStamp >= shownAt) return release();
      if (isBrowsers && event.key !== "Enter") return;
      event.preventDefault();
      event.stopImmediatePropagation();
      hold();
    },
    true,
  );

  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const query = new URLSearchParams(location.search);
  // A page that waited for this round takes no focus, and has seen that nobody is typing in it.
  if (query.has("viewer") && !query.has("idle") && arrival?.type !== "reload") {
    hold();
    // A window may get the focus a moment after it loads, and only then do the stray keys reach it.
    if (!document.hasFocus())
      addEventListener("focus", hold, { once: true, signal: AbortSignal.timeout(1000) });
  }
}
