/** The `interview` tool, with pi-interview's parameters. */

/** @import { ToolDefinition } from "@earendil-works/pi-coding-agent" */
/** @import { Interviews } from "./interviews.js" */
/** @import { Details } from "./rendering.js" */
/** @import { Opened, Request, Result } from "./wire.js" */

import { readFileSync } from "node:fs";
import { renderCall, renderResult } from "./rendering.js";

const DESCRIPTION = readFileSync(new URL("description.txt", import.meta.url), "utf8").trim();

const PARAMETERS = {
  type: "object",
  properties: {
    questions: {
      type: "string",
      description: 'JSON text, {"title","questions"}, or the path of a questions file or a saved form.',
    },
    thread: { type: "string" },
    last: { type: "boolean" },
    from: { type: "string", description: "Who asks. By default, pi." },
    key: {
      type: "string",
      description: "Names this form. A repeated call gets it again, or its answers.",
    },
    timeout: { type: "number", description: "Seconds without activity. Best left out." },
    async: { type: "boolean", description: "Return at once. The result comes later, as a message." },
    verbose: { type: "boolean", description: "Tell the person how the form was opened." },
    theme: {
      type: "object",
      properties: {
        mode: { type: "string", enum: ["auto", "light", "dark"] },
        name: { type: "string", enum: ["default", "tufte"] },
        lightPath: { type: "string" },
        darkPath: { type: "string" },
        toggleHotkey: { type: "string" },
      },
    },
  },
  required: ["questions"],
};

/**
 * @param {Interviews} interviews
 * @returns {ToolDefinition<any, Details>}
 */
export function interviewTool(interviews) {
  return {
    name: "interview",
    label: "Interview",
    description: DESCRIPTION,
    promptSnippet: "Ask the person for decisions or requirements in a form",
    parameters: PARAMETERS,
    outputSchema: { type: "object" },
    prepareArguments,
    renderCall,
    renderResult,
    async execute(_id, params, signal, onUpdate, ctx) {
      const { async, ...given } = /** @type {Record<string, any>} */ (params);
      /** @type {Request} */
      const request = { ...given, do: "ask" };
      const onOpen = (/** @type {Opened} */ opened) => onUpdate?.(stillOpen(opened, opened.notice));
      // With no UI, pi exits after this turn, so a later message would reach nobody.
      const reply = await (async && ctx.hasUI
        ? interviews.runInBackground(request, ctx)
        : interviews.run(request, ctx, { signal, onOpen }));
      if (reply.type === "open") return stillOpen(reply);
      const { content, report } = /** @type {Result} */ (reply);
      return { content, details: report, structuredContent: /** @type {any} */ (report) };
    },
  };
}

/**
 * Models often send the questions as data, or a whole form as the arguments. pi would refuse either.
 * @param {unknown} raw
 */
function prepareArguments(raw) {
  if (!raw || typeof raw !== "object" || Array.isArray(raw)) return { questions: asText(raw) };
  const { timeout, verbose, async, theme, thread, last, from, key, ...form } =
    /** @type {Record<string, any>} */ (raw);
  const whole = typeof form.questions === "string" || form.questions?.questions;
  const colours = typeof theme === "string" ? { mode: theme } : theme;
  const known = { timeout, verbose, async, thread, last, from, key, theme: colours };
  return {
    // In pi, "@" before a path is how a person mentions a file, and models copy it.
    questions: asText(whole ? form.questions : form).replace(/^@/, ""),
    ...Object.fromEntries(Object.entries(known).filter(([, value]) => value !== undefined && value !== null)),
  };
}

/** @param {unknown} value */
function asText(value) {
  return typeof value === "string" ? value : JSON.stringify(value ?? {});
}

/**
 * @param {Opened} opened
 * @param {string} [text]
 */
function stillOpen({ id, url, title, notice }, text) {
  text ??=
    `The form is open, and nothing has been submitted yet.\n\n${notice}\n\n` +
    "The result will reach you as a message, so don't poll or ask again. Do only what doesn't depend on it.";
  const report = /** @type {const} */ ({ id, status: "open", url, text });
  return {
    content: [/** @type {const} */ ({ type: "text", text })],
    details: { ...report, title, notice },
    structuredContent: report,
  };
}
