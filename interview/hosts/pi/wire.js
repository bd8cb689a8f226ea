/** The messages between this extension and `interview hook pi`, one JSON object to a line. */

/** @import { ImageContent, TextContent } from "@earendil-works/pi-ai" */

/**
 * @typedef {object} Request Our first line. Closing the child's stdin after it aborts the interview.
 * @property {"ask" | "resume" | "show" | "list" | "history" | "tell"} do
 * @property {string} [id]
 * @property {string} [questions]
 * @property {string} [query]
 * @property {string} [text]
 * @property {string} [title]
 * @property {string} [thread]
 * @property {boolean} [last]
 * @property {string} [from]
 * @property {string} [key]
 * @property {number} [timeout]
 * @property {Record<string, unknown>} [theme]
 * @property {boolean} [verbose]
 */

/**
 * @typedef {{ how: "answered" | "default" | "skipped" | "hidden" }} Response The report on one question.
 * @typedef {Response & { question: string, answer: string[], remarks: string[] }} Summary The same in words.
 * @typedef {(TextContent & { summaries?: Summary[] }) | ImageContent} Content The summaries ride on the
 *   first text, which pi keeps in its session and of which a model gets only the words.
 */

/**
 * @typedef {object} Report The result, as far as it is drawn here. An `open` one has a URL and no responses.
 * @property {string} id
 * @property {"open" | "completed" | "cancelled" | "timeout" | "aborted"} status
 * @property {string} text
 * @property {string} [url]
 * @property {Response[]} [responses]
 * @property {Response[]} [draft]
 * @property {string | null} [comment]
 * @property {string | null} [snapshot]
 */

/**
 * @typedef {{ id: string, status: string, title: string, project: string, created: string }} Row
 * @typedef {{ type: "open", id: string, url: string, title: string, notice: string }} Opened
 * @typedef {{ type: "result", report: Report, content: Content[] }} Result
 * @typedef {{ type: "history", text: string }} History
 * @typedef {{ type: "told", text: string }} Told
 * @typedef {Result | History | Told | { type: "list", rows: Row[] } | { type: "shown" }} Reply The child's last line.
 */

/**
 * @typedef {object} Call The assistant wants a model's reply.
 * @property {"call"} type
 * @property {number} call
 * @property {string} system
 * @property {{ role: "user" | "assistant", text: string }[]} messages
 * @property {string} model
 * @property {"quick" | "standard" | "deep"} depth
 */

/**
 * @typedef {{ type: "piece" | "done" | "cut" | "failed", call: number, text?: string }} CallEvent
 * @typedef {Opened | Call | { type: "stop", call: number }} Progress
 * @typedef {Progress | Reply | { type: "error", text: string }} Message
 */

/**
 * One line. Half a surrogate pair would make it invalid for the child's decoder.
 * @param {object} message
 */
export function encode(message) {
  return `${JSON.stringify(message, (_key, value) => (typeof value === "string" ? value.toWellFormed() : value))}\n`;
}

/**
 * Calls back with each line. Not `readline`, which also splits at U+2028, as may stand in an answer.
 * @param {import("node:stream").Readable} stream
 * @param {(line: string) => void} onLine
 */
export function readLines(stream, onLine) {
  let rest = "";
  stream.setEncoding("utf8").on("data", (/** @type {string} */ chunk) => {
    const lines = chunk.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) onLine(line);
  });
}
