// The line to the assistant's routes.
import { flush } from "../autosave.js";
import { $, data, pageId, Refused, request } from "../page.js";

/** @type {{models: string[], fixed: string[], threads: [string, string[]][], words: Record<string, string>}} */
export const setup = JSON.parse($("#assistant-data").textContent);
Object.assign(data.words, setup.words);

/** The latest choices in any panel. The model also serves for generating and reviewing. */
export const chosen = { model: setup.models[0], depth: "standard" };

/** The call failed, and `detail` is what the provider said. */
export class Failed extends Refused {
  /** @param {string} message @param {string} detail */
  constructor(message, detail = "") {
    super(message);
    this.detail = detail;
  }
}

/** A request that no model is part of. The server gets the latest answers first. @param {string} action @param {object} fields */
export async function post(action, fields) {
  await flush();
  return request("POST", `assistant/${action}`, fields);
}

// A browser has six connections to the server, and saving must always find a free one.
let free = 3;
/** @type {(() => void)[]} */
const waiting = [];

/** @param {AbortSignal} signal @returns {Promise<void>} */
function turn(signal) {
  return new Promise((resolve, reject) => {
    const take = () => {
      if (signal.aborted) return waiting.shift()?.();
      free -= 1;
      resolve();
    };
    signal.addEventListener("abort", reject);
    if (free) take();
    else waiting.push(take);
  });
}

/**
 * Has the server call the model, and resolves with the result.
 * @param {string} action @param {object} fields @param {AbortSignal} signal
 * @param {(reply: {text: string, html: string}) => void} [onPartial]
 */
export async function call(action, fields, signal, onPartial) {
  await turn(signal);
  try {
    await flush();
    const body = JSON.stringify({ page: pageId, model: chosen.model, ...fields });
    const response = await fetch(`assistant/${action}`, { method: "POST", body, signal });
    if (response.status === 422) throw new Failed((await response.json()).message);
    if (!response.ok || !response.body) throw new Error(String(response.status));
    let last;
    for await (last of linesOf(response.body)) if (last.partial) onPartial?.(last.partial);
    if (last?.error) throw new Failed(last.error, last.detail);
    if (!last?.result) throw new Error("cut off");
    return last.result;
  } finally {
    free += 1;
    waiting.shift()?.();
  }
}

/** @param {NonNullable<Response["body"]>} body */
async function* linesOf(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}
