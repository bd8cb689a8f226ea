/** This session's children, and what pi shows of them while they run. */

/** @import { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent" */
/** @import { Opened, Reply, Request, Result } from "./wire.js" */

import { Child } from "./child.js";
import { Models } from "./models.js";
import { findProgram } from "./program.js";
import { plain } from "./rendering.js";

const KEY = "interview";

/** Starts the command, and ends its processes when the session ends. */
export class Interviews {
  #pi;
  /** @type {Map<Child, { opened?: Opened, background: boolean }>} */
  #running = new Map();

  /** @param {ExtensionAPI} pi */
  constructor(pi) {
    this.#pi = pi;
  }

  /**
   * Carries out a request to its end.
   * @param {Request} request
   * @param {ExtensionContext} ctx
   * @param {{ signal?: AbortSignal, onOpen?(opened: Opened): void }} [options]
   */
  async run(request, ctx, { signal, onOpen } = {}) {
    signal?.throwIfAborted();
    const { child, reply } = this.#start(request, ctx, false, onOpen);
    const stop = () => child.stop();
    signal?.addEventListener("abort", stop);
    try {
      return await reply;
    } finally {
      signal?.removeEventListener("abort", stop);
    }
  }

  /**
   * Opens a form and returns. Its result reaches the model later, as a message, unless it has one already.
   * @param {Request} request
   * @param {ExtensionContext} ctx
   * @returns {Promise<Opened | Result>}
   */
  runInBackground(request, ctx) {
    return new Promise((resolve, reject) => {
      let id = "";
      const { reply, isWanted } = this.#start(request, ctx, true, (opened) => {
        id = opened.id;
        resolve(opened);
      });
      reply.then(
        (result) => {
          const { content, report } = /** @type {Result} */ (result);
          if (!id) resolve(/** @type {Result} */ (result));
          else if (isWanted()) this.#deliver(id, content, report);
        },
        (error) => {
          if (!id) reject(error);
          else if (isWanted()) this.#deliver(id, [{ type: "text", text: error.message }]);
        },
      );
    });
  }

  /**
   * Opens another window or tab on an open interview.
   * @param {string} id
   * @param {ExtensionContext} ctx
   */
  show(id, ctx) {
    const { reply, isWanted } = this.#start({ do: "show", id }, ctx, true);
    reply.catch((error) => isWanted() && warn(ctx, error.message));
  }

  /**
   * Ends every child, and waits until each has gone.
   * @param {ExtensionContext} ctx
   */
  async shutDown(ctx) {
    const children = [...this.#running.keys()];
    this.#running.clear();
    if (children.length) this.#draw(ctx);
    for (const child of children) child.stop();
    await Promise.allSettled(children.map((child) => child.reply));
  }

  /**
   * @param {Request} request
   * @param {ExtensionContext} ctx
   * @param {boolean} background
   * @param {(opened: Opened) => void} [onOpen]
   * @returns {{ child: Child, reply: Promise<Reply>, isWanted(): boolean }}
   */
  #start(request, ctx, background, onOpen) {
    const block = /** @type {{ interview?: Record<string, unknown> }} */ (this.#pi.getSettings()).interview;
    const models = new Models(ctx);
    // After a shutdown the child is no longer listed, and pi throws at any use of `ctx`.
    const isLive = () => this.#running.has(child);
    const child = new Child(findProgram(block?.command), ctx.cwd, {
      onWarning: (text) => isLive() && warn(ctx, text),
      onProgress: (message) => {
        if (!isLive()) return;
        if (message.type === "call") void models.answer(message, (event) => child.send(event));
        else if (message.type === "stop") models.stop(message.call);
        else {
          this.#running.set(child, { opened: message, background });
          this.#draw(ctx);
          if (!ctx.hasUI) warn(ctx, message.notice);
          onOpen?.(message);
        }
      },
    });
    this.#running.set(child, { background });
    child.send({ ...request, settings: block ?? {}, models: models.names });
    let wanted = false;
    const reply = child.reply.finally(() => {
      models.stopAll();
      wanted = this.#running.delete(child);
      if (wanted) this.#draw(ctx);
    });
    return { child, reply, isWanted: () => wanted };
  }

  /**
   * @param {string} id
   * @param {Result["content"]} content
   * @param {Result["report"]} [details]
   */
  #deliver(id, content, details) {
    // A key that was asked again has a second child, and the model needs to hear only from the last.
    if (this.#open().has(id)) return;
    const heading = /** @type {const} */ ({ type: "text", text: `Interview ${id} has ended.\n` });
    this.#pi.sendMessage(
      { customType: KEY, content: [heading, ...content], display: true, details },
      { triggerTurn: true, deliverAs: "followUp" },
    );
  }

  /** The children that wait for a form, one for each id. */
  #open() {
    return new Map(
      [...this.#running.values()].flatMap((each) => (each.opened ? [[each.opened.id, each]] : [])),
    );
  }

  /**
   * The status counts the open forms. The widget lists those that have no running tool call to show them.
   * @param {ExtensionContext} ctx
   */
  #draw(ctx) {
    if (ctx.mode !== "tui") return;
    const { theme } = ctx.ui;
    const open = [...this.#open().values()];
    const status = open.length === 1 ? "1 interview open" : `${open.length} interviews open`;
    ctx.ui.setStatus(KEY, open.length ? theme.fg("accent", status) : undefined);
    const lines = open.flatMap(({ opened, background }) =>
      opened && background
        ? [`${theme.fg("accent", "Waiting for you:")} ${plain(opened.title)}`, theme.fg("muted", opened.url)]
        : [],
    );
    ctx.ui.setWidget(KEY, lines.length ? lines : undefined);
  }
}

/**
 * @param {ExtensionContext} ctx
 * @param {string} text
 */
function warn(ctx, text) {
  if (ctx.hasUI) ctx.ui.notify(plain(text), "warning");
  else process.stderr.write(`${plain(text)}\n`);
}
