/** The pi extension. The Python package does the work; this only translates. */

/** @import { ExtensionAPI } from "@earendil-works/pi-coding-agent" */

import { pickInterview } from "./command.js";
import { historyTool } from "./history.js";
import { Interviews } from "./interviews.js";
import { renderMessage } from "./rendering.js";
import { tellTool } from "./tell.js";
import { interviewTool } from "./tool.js";

/** @param {ExtensionAPI} pi */
export default function register(pi) {
  const interviews = new Interviews(pi);
  pi.registerTool(interviewTool(interviews));
  pi.registerTool(historyTool(interviews));
  pi.registerTool(tellTool(interviews));
  pi.registerCommand("interview", {
    description: "Show an open interview, or resume an unfinished one",
    handler: (_arguments, ctx) => pickInterview(interviews, ctx),
  });
  pi.registerMessageRenderer("interview", renderMessage);
  pi.on("session_shutdown", (_event, ctx) => interviews.shutDown(ctx));
}
