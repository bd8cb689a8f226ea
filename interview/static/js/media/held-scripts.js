// Where the browser can't keep a frame's scripts off the network, they wait for the person's word.
import { $$, button } from "#js/dom.js";
import { notice, tellFailure } from "#js/notices.js";
import { request } from "#js/server.js";
import { t } from "#js/words.js";

const frames = () => $$("iframe[src]", document, HTMLIFrameElement);

async function run() {
  await request("POST", "run-scripts");
  notice("scripts");
  // A new `src` would add to the tab's history. An element that is put back in its place loads anew.
  for (const frame of frames()) frame.parentNode?.insertBefore(frame, frame.nextSibling);
}

/** @param {MessageEvent} event */
function offer({ source, data }) {
  if (!data?.hasHeldScript || !frames().some((frame) => frame.contentWindow === source)) return;
  const buttons = [button(t("script.run_scripts"), () => run().catch(tellFailure))];
  notice("scripts", t("script.scripts_held"), { buttons });
}

/** Whatever shows a frame calls this. */
export function watchHeldScripts() {
  addEventListener("message", offer);
  // Those that have loaded by now say it again.
  for (const frame of frames()) frame.contentWindow?.postMessage("measure", "*");
}
