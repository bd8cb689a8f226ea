// A frame is as tall as its HTML. In an option's card, HTML that is too wide is scaled down to fit.

const MIN_HEIGHT = 40;
const MAX_HEIGHT = 20_000;
const MAX_WIDTH = 2000;

/** @param {HTMLIFrameElement} frame @param {AbortSignal} signal */
export function mountFrame(frame, signal) {
  const box = frame.parentElement;
  if (!box) return;
  const scales = Boolean(frame.closest(".option-media"));
  // There a click is meant for the option, and the keys for the form. The enlarged view takes both.
  frame.inert = scales;
  let available = 0;
  let scale = 1;

  /** @param {number} width What the HTML needs, if that is more than it has. @param {number} height */
  const resize = (width, height) => {
    // Once for each width of the box, since HTML that is sized in `vw` always needs more.
    if (scales && scale === 1 && available && width > available) {
      const needed = Math.min(width + 12, MAX_WIDTH);
      scale = Math.min(1, available / needed);
      Object.assign(frame.style, { width: `${available / scale}px`, transform: `scale(${scale})` });
    }
    const shown = Math.max(MIN_HEIGHT, Math.min(height, MAX_HEIGHT));
    frame.style.height = `${shown}px`;
    frame.style.marginBottom = `${shown * (scale - 1)}px`;
  };
  addEventListener(
    "message",
    ({ source, data }) => {
      if (source === frame.contentWindow && Number.isFinite(data?.height))
        resize(Number(data.width), data.height);
    },
    { signal },
  );

  const observer = new ResizeObserver(() => {
    if (box.clientWidth === available) return;
    available = box.clientWidth;
    scale = 1;
    Object.assign(frame.style, { width: "", transform: "", marginBottom: "" });
    frame.contentWindow?.postMessage("measure", "*");
  });
  observer.observe(box);
  signal.addEventListener("abort", () => observer.disconnect());
}
