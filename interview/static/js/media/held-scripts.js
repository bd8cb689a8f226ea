// Where the browser can't keep a frame's scripts off the network, they wait for the person's word.
import { $$, button, closest, element } from "#js/dom.js";
import { tellFailure } from "#js/notices.js";
import { request } from "#js/server.js";
import { t } from "#js/words.js";

const frames = () => $$("iframe[src]", document, HTMLIFrameElement);

async function run() {
  await request("POST", "run-scripts");
  closest(".viewer .stage", document.activeElement)?.focus();
  for (const row of $$(".scripts-held")) row.remove();
  for (const frame of frames()) frame.contentWindow?.postMessage("reload", "*");
}

/** @param {MessageEvent} event */
function offer({ source, data }) {
  const frame = data?.isHeldBack && frames().find((each) => each.contentWindow === source);
  const place = frame && (frame.closest(".prototype .stage") ?? frame);
  if (!place || place.previousElementSibling?.matches(".scripts-held")) return;
  const start = button(t("script.run_scripts"), () => run().catch(tellFailure));
  const row = element("p", { className: "scripts-held hint" }, t("script.scripts_held"), start);
  row.addEventListener("click", (event) => event.stopPropagation()); // Or it would pick its option.
  place.before(row);
}

/** Whatever shows a frame calls this. */
export function watchHeldScripts() {
  addEventListener("message", offer);
  // Those that have loaded by now say it again.
  for (const frame of frames()) frame.contentWindow?.postMessage("measure", "*");
}
