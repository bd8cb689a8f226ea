// The line to the assistant's routes.
import { send } from "#js/line.js";
import { headers, pageId, Refused, request } from "#js/server.js";

/**
 * @typedef {{models: string[], fixed: string[], threads: [string, string[]][], words: Record<string, string>}} Setup
 * @typedef {{text: string, html: string}} Reply
 */

/** A browser has six connections to the server, and saving must always find a free one. */
const MAX_CALLS = 2;

/** The call failed, and `detail` is what the provider said. */
export class Failed extends Refused {
  /** @param {string} message @param {string} detail */
  constructor(message, detail = "") {
    super(message);
    this.detail = detail;
  }
}

export class Calls {
  #free = MAX_CALLS;
  /** @type {(() => void)[]} */
  #waiting = [];

  /** @param {import("#js/page.js").Page} page @param {Setup} setup */
  constructor(page, setup) {
    this.page = page;
    this.setup = setup;
    /** The latest choices in any panel. The model also serves for generating and reviewing. */
    this.chosen = { model: setup.models[0], depth: "standard" };
  }

  /**
   * A request that no model is part of. The server gets the latest answers first.
   * @template T @param {string} action @param {object} fields @returns {Promise<T>}
   */
  async post(action, fields) {
    await this.page.autosave.flush();
    return request("POST", `assistant/${action}`, fields);
  }

  /**
   * Has the server call the model, and resolves with the result.
   * @template T
   * @param {string} action @param {object} fields @param {AbortSignal} signal @param {(reply: Reply) => void} [onPartial]
   * @returns {Promise<T>}
   */
  async call(action, fields, signal, onPartial) {
    await this.#turn(signal);
    try {
      await this.page.autosave.flush();
      const body = JSON.stringify({ page: pageId, model: this.chosen.model, ...fields });
      const response = await send(`assistant/${action}`, {
        method: "POST",
        headers: headers(),
        body,
        signal,
      });
      if (response.status === 422) throw new Failed((await response.json()).message);
      if (!response.ok || !response.body) throw new Error(String(response.status));
      let last;
      for await (last of linesOf(response.body)) if (last.partial) onPartial?.(last.partial);
      if (last?.error) throw new Failed(last.error, last.detail);
      if (!last?.result) throw new Error("cut off");
      return last.result;
    } finally {
      this.#free += 1;
      this.#waiting.shift()?.();
    }
  }

  /** @param {AbortSignal} signal @returns {Promise<void>} */
  #turn(signal) {
    return new Promise((resolve, reject) => {
      const take = () => {
        if (signal.aborted) return this.#waiting.shift()?.();
        this.#free -= 1;
        resolve();
      };
      signal.addEventListener("abort", reject);
      if (this.#free) take();
      else this.#waiting.push(take);
    });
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
