/** The `interview_tell` tool. */

/** @import { ToolDefinition } from "@earendil-works/pi-coding-agent" */
/** @import { Interviews } from "./interviews.js" */
/** @import { Told } from "./wire.js" */

/**
 * @param {Interviews} interviews
 * @returns {ToolDefinition<any, undefined>}
 */
export function tellTool(interviews) {
  return {
    name: "interview_tell",
    label: "Tell",
    description: "Leave markdown in the person's inbox. No reply comes.",
    parameters: {
      type: "object",
      properties: { text: { type: "string" }, title: { type: "string" } },
      required: ["text"],
    },
    async execute(_id, params, signal, _onUpdate, ctx) {
      const { text, title } = /** @type {{ text?: string, title?: string }} */ (params);
      const told = /** @type {Told} */ (await interviews.run({ do: "tell", text, title }, ctx, { signal }));
      return { content: [{ type: "text", text: told.text }], details: undefined };
    },
  };
}
