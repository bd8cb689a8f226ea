// Runs inside a sandboxed frame, before the author's HTML: reports its height, and follows the theme.
{
  const root = document.documentElement;
  const reportHeight = () => parent.postMessage(Math.ceil(root.getBoundingClientRect().height), "*");
  new ResizeObserver(reportHeight).observe(root);
  addEventListener("message", ({ source, data }) => {
    if (source !== parent) return;
    Object.assign(root.style, data);
    reportHeight();
  });
  parent.postMessage("ready", "*");
}
