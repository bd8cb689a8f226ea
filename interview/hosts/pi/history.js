/** The `interview_history` tool. */

/** @import { ToolDefinition } from "@earendil-works/pi-coding-agent" */
/** @import { Interviews } from "./interviews.js" */
/** @import { History } from "./wire.js" */

/**
 * @param {Interviews} interviews
 * @returns {ToolDefinition<any, undefined>}
 */
export function historyTool(interviews) {
  return {
    name: "interview_history",
    label: "Interview history",
    description: "Search what the person answered in this project's earlier forms, before you ask again.",
    parameters: {
      type: "object",
      properties: {
        query: { type: "string", description: "Words that must all occur. Empty for the latest." },
      },
    },
    async execute(_id, params, signal, _onUpdate, ctx) {
      const { query } = /** @type {{ query?: string }} */ (params);
      const { text } = /** @type {History} */ (
        await interviews.run({ do: "history", query }, ctx, { signal })
      );
      return { content: [{ type: "text", text }], details: undefined };
    },
  };
}
