// Run in a page after it has loaded, to read the times that the browser has noted by itself.
// All times are in seconds, on the wall clock.
globalThis.probe = {
  /** A page is ready for keys once it has been painted and its modules have run. */
  async arrival() {
    const entry = (name) => performance.getEntriesByName(name).at(-1);
    const parsed = () => performance.getEntriesByType("navigation")[0].domContentLoadedEventStart;
    // A page that names its question types imports their scripts, and marks the moment when they have run.
    const marks = () => document.querySelector("#page-data")?.textContent.includes('"types":');
    const loaded = () => (marks() ? entry("mounted")?.startTime : parsed());
    while (!loaded() || !entry("first-contentful-paint") || "guarded" in document.documentElement.dataset) {
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    const ready = Math.max(loaded(), entry("first-contentful-paint").startTime);
    const heeding = Math.max(ready, entry("unguarded")?.startTime ?? 0);
    return [0, ready, heeding].map((time) => (performance.timeOrigin + time) / 1000);
  },

  /** For each key from now on, how long it took until the next frame was drawn. */
  latencies: [],
  watchKeys() {
    addEventListener("keydown", ({ timeStamp }) => {
      // A message that is posted in a frame's callback arrives after that frame's layout and paint.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => this.latencies.push((performance.now() - timeStamp) / 1000);
      requestAnimationFrame(() => port2.postMessage(null));
    });
  },
};
