// Runs inside a sandboxed frame, before the author's HTML: reports its size, and passes on the viewer's keys.
{
  // No content security policy covers WebRTC, and not every browser knows `Connection-Allowlist`.
  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection"]) Reflect.deleteProperty(window, name);

  const root = document.documentElement;
  let last = { height: 0, innerWidth: 0, innerHeight: 0 };
  // Ours has a nonce only while the author's scripts, and any frames of its own, are held back.
  const isHolding = Boolean(document.currentScript?.nonce);
  const HELD = `//iframe | //@*[starts-with(name(), "on") or starts-with(., "javascript:")]
    | //*[local-name() = "script"][not(contains(@type, "json"))]`;
  // Our own script is one of them.
  const isHeldBack = () => isHolding && document.evaluate(`count(${HELD}) > 1`, document).booleanValue;

  /** @param {boolean} asked */
  const report = (asked) => {
    const overflow = root.scrollHeight > root.clientHeight ? root.scrollHeight : 0;
    const height = Math.max(Math.ceil(root.getBoundingClientRect().height), overflow);
    // Content that is sized in `vh` follows the frame, and the frame must not follow it for ever.
    const follows =
      innerWidth === last.innerWidth && (height - last.height) * (innerHeight - last.innerHeight) > 0;
    last = { height, innerWidth, innerHeight };
    if (follows && !asked) return;
    const scrollbar = innerHeight - root.clientHeight;
    const width = root.scrollWidth > root.clientWidth ? root.scrollWidth : 0;
    parent.postMessage({ width, height: height + scrollbar, isHeldBack: isHeldBack() }, "*");
  };
  new ResizeObserver(() => report(false)).observe(root);
  addEventListener("load", () => report(true));
  addEventListener("message", ({ source, data }) => {
    if (source !== parent) return;
    if (data !== "reload") report(true);
    else if (isHolding) location.reload();
  });

  addEventListener("keydown", ({ key, target, defaultPrevented }) => {
    const typing = target instanceof Element && target.closest("input, textarea, select, [contenteditable]");
    const flips = !typing && (key === "ArrowLeft" || key === "ArrowRight");
    if (!defaultPrevented && (flips || key === "Escape")) parent.postMessage({ key }, "*");
  });
}
