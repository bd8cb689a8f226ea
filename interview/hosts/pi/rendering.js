/** Draws calls and results in pi's terminal: a summary when collapsed, every answer when expanded. */

/** @import { MessageRenderer, Theme, ToolDefinition } from "@earendil-works/pi-coding-agent" */
/** @import { Content, Report, Summary } from "./wire.js" */

import { stripVTControlCharacters } from "node:util";
import { Box, Container, Text } from "@earendil-works/pi-tui";

/**
 * @typedef {Report & { title?: string, notice?: string }} Details
 * @typedef {Required<ToolDefinition<any, Details>>} Tool
 * @typedef {{ content: string | Content[], details?: Details }} Drawable
 */

const ENDINGS = {
  cancelled: "Cancelled",
  timeout: "Timed out",
  aborted: "Aborted",
};

/**
 * The text without anything that a terminal would obey: a model or a person wrote it.
 * @param {string} text
 */
export function plain(text) {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, "");
}

/** @type {Tool["renderCall"]} */
export function renderCall(params, theme) {
  const name = theme.fg("toolTitle", theme.bold("interview"));
  return new Text(`${name} ${theme.fg("accent", subject(/** @type {any} */ (params) ?? {}))}`, 0, 0);
}

/** @type {Tool["renderResult"]} */
export function renderResult(result, { expanded }, theme, context) {
  return draw(result, expanded, theme, context.keyHint("app.tools.expand", "to expand"));
}

/** @type {MessageRenderer<Details>} */
export function renderMessage(message, options, theme) {
  const box = new Box(options.outputPad, 1, (text) => theme.bg("customMessageBg", text));
  const name = theme.fg("customMessageLabel", theme.bold("interview"));
  box.addChild(new Text(`${name} ${theme.fg("muted", message.details?.id ?? "")}`, 0, 0));
  box.addChild(draw(message, options.expanded, theme, options.keyHint("app.tools.expand", "to expand")));
  return box;
}

/**
 * The file's name or the form's title. The arguments may still be streaming in.
 * @param {{ questions?: unknown, title?: unknown }} params
 */
function subject({ questions, title }) {
  let found = title ?? /** @type {any} */ (questions)?.title;
  if (typeof questions === "string") {
    try {
      found = JSON.parse(questions).title;
    } catch {
      found = /^\s*[{[<]|\n/.test(questions) ? "" : questions;
    }
  }
  return typeof found === "string" ? plain(found).replace(/\s+/g, " ").slice(0, 200) : "";
}

/**
 * @param {Drawable} result
 * @param {boolean} expanded
 * @param {Theme} theme
 * @param {string} hint
 */
function draw({ content, details }, expanded, theme, hint) {
  const rows = new Container();
  /** @type {(text: string, indent?: number) => void} */
  const add = (text, indent = 0) => rows.addChild(new Text(text, indent, 0));
  if (!details?.status) {
    const words =
      typeof content === "string" ? [content] : content.map((part) => ("text" in part ? part.text : ""));
    add(theme.fg("error", plain(words.join("").trim())));
  } else if (details.status === "open") {
    add(theme.fg("muted", `Interview ${details.id} opened at`));
    // On a line of its own, the URL fits 60 columns unbroken.
    add(theme.fg("accent", details.url ?? ""));
    for (const line of plain(details.notice ?? "")
      .split("\n")
      .slice(2))
      add(theme.fg("muted", line.trim()));
  } else {
    const responses = (details.status === "completed" ? details.responses : details.draft) ?? [];
    const hasMore = responses.length || details.comment || details.snapshot;
    add(headline(details, theme) + (hasMore && !expanded ? ` (${hint})` : ""));
    if (!expanded) return rows;
    const [first] = typeof content === "string" ? [] : content;
    const summaries = first?.type === "text" ? first.summaries : undefined;
    // A result from a session that was saved without them.
    if (!summaries) {
      add(plain(details.text));
      return rows;
    }
    if (details.draft?.length) add(theme.fg("muted", "The draft, which /interview brings back:"));
    for (const summary of summaries) {
      add(theme.fg("muted", plain(summary.question)));
      for (const line of answerLines(summary, theme)) add(line, 2);
    }
    for (const [name, text] of Object.entries({ Comment: details.comment, Snapshot: details.snapshot })) {
      if (!text) continue;
      add(theme.fg("muted", name));
      add(plain(text), 2);
    }
  }
  return rows;
}

/**
 * @param {Report} report
 * @param {Theme} theme
 */
function headline({ status, responses = [] }, theme) {
  if (status !== "completed" && status !== "open") {
    return theme.fg("warning", `✗ ${ENDINGS[status]}`) + theme.fg("muted", " · nothing submitted");
  }
  const counts = Object.entries({ answered: "answered", default: "by default", skipped: "skipped" })
    .map(([how, words]) => ({ words, count: responses.filter((response) => response.how === how).length }))
    .map(({ words, count }) => (count ? ` · ${count} ${words}` : ""));
  return theme.fg("success", "✓ Submitted") + theme.fg("muted", counts.join(""));
}

/**
 * @param {Summary} summary
 * @param {Theme} theme
 */
function answerLines({ how, answer, remarks }, theme) {
  const mark = how === "default" ? theme.fg("dim", " (default)") : "";
  const lines = answer.map((text) => plain(text) + mark);
  return [
    ...(lines.length ? lines : [theme.fg("dim", how === "skipped" || how === "hidden" ? how : "none")]),
    ...remarks.map((text) => theme.fg("dim", plain(text))),
  ];
}
