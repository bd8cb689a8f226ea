// A worker that replies after the given milliseconds. A hidden page's own timers may fire only once a minute.
addEventListener("message", ({ data, ports }) => setTimeout(() => ports[0]?.postMessage(null), data));
