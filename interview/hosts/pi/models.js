/** Calls pi's models on behalf of the form's assistant. */

/** @import { Api, Message, Model } from "@earendil-works/pi-ai" */
/** @import { ExtensionContext } from "@earendil-works/pi-coding-agent" */
/** @import { Call, CallEvent } from "./wire.js" */

const REASONING = /** @type {const} */ ({ quick: undefined, standard: "low", deep: "high" });

/** The calls of one interview. */
export class Models {
  #registry;
  /** @type {Map<string, Model<Api>>} */
  #offered;
  /** @type {Map<number, AbortController>} */
  #running = new Map();

  /** @param {ExtensionContext} ctx */
  constructor(ctx) {
    this.#registry = ctx.modelRegistry;
    const models = [...(ctx.model ? [ctx.model] : []), ...ctx.modelRegistry.getAvailable()];
    this.#offered = new Map(models.map((model) => [`${model.provider}/${model.id}`, model]));
  }

  /** The names, with that of the model in use first. */
  get names() {
    return [...this.#offered.keys()];
  }

  /**
   * Streams one reply. Never rejects: a failure is an event like any other.
   * @param {Call} request
   * @param {(event: CallEvent) => void} send
   */
  async answer({ call, system, messages, model: name, depth }, send) {
    const controller = new AbortController();
    this.#running.set(call, controller);
    try {
      const model = this.#offered.get(name);
      if (!model) throw new Error(`pi has no model ${name}.`);
      const context = { systemPrompt: system, messages: messages.map((turn) => toMessage(turn, model)) };
      const options = {
        signal: controller.signal,
        reasoning: model.reasoning ? REASONING[depth] : undefined,
      };
      for await (const event of this.#registry.streamSimple(model, context, options)) {
        if (event.type === "error") throw new Error(event.error.errorMessage ?? event.reason);
        if (event.type === "done") return send({ type: event.reason === "length" ? "cut" : "done", call });
        // An empty piece is a sign of life while the model thinks.
        send({ type: "piece", call, text: event.type === "text_delta" ? event.delta : "" });
      }
      send({ type: "cut", call });
    } catch (error) {
      send({ type: "failed", call, text: await this.#withoutKey(error, name) });
    } finally {
      this.#running.delete(call);
    }
  }

  /** @param {number} call */
  stop(call) {
    this.#running.get(call)?.abort();
  }

  /** Stops every call that is still running. */
  stopAll() {
    for (const controller of this.#running.values()) controller.abort();
  }

  /**
   * The error's words go to the page, and some providers quote the key that they refuse.
   * @param {unknown} error
   * @param {string} name
   */
  async #withoutKey(error, name) {
    const words = error instanceof Error ? error.message : String(error);
    const provider = this.#offered.get(name)?.provider;
    const key = provider && (await this.#registry.getApiKeyForProvider(provider).catch(() => undefined));
    // Local servers take a placeholder such as "x", which is no secret and is part of many words.
    return key && key.length >= 8 ? words.replaceAll(key, "…") : words;
  }
}

/**
 * @param {Call["messages"][number]} turn
 * @param {Model<Api>} model
 * @returns {Message}
 */
function toMessage({ role, text }, model) {
  const timestamp = Date.now();
  if (role === "user") return { role, content: text, timestamp };
  const none = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  return {
    role,
    content: [{ type: "text", text }],
    api: model.api,
    provider: model.provider,
    model: model.id,
    usage: { ...none, totalTokens: 0, cost: { ...none, total: 0 } },
    stopReason: "stop",
    timestamp,
  };
}
