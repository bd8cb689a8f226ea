/** One run of `interview hook pi`. */

/** @import { CallEvent, Message, Progress, Reply } from "./wire.js" */

import { spawn } from "node:child_process";
import { encode, readLines } from "./wire.js";

/** Milliseconds that a child gets to end its interview, before it is killed. */
const EXIT_TIMEOUT = 10_000;

/** A child process, from its request to its exit. */
export class Child {
  #process;
  /** @type {NodeJS.Timeout | undefined} */
  #killer;
  #exited = false;

  /**
   * @param {string[]} program
   * @param {string} cwd
   * @param {{ onProgress(message: Progress): void, onWarning(text: string): void }} listeners
   */
  constructor([command, ...first], cwd, { onProgress, onWarning }) {
    this.#process = spawn(command, [...first, "hook", "pi"], { cwd, windowsHide: true });
    // A child that has gone is reported by its exit, not by a write that fails.
    this.#process.stdin.on("error", () => {});
    let said = "";
    this.#process.stderr.setEncoding("utf8").on("data", (/** @type {string} */ text) => {
      said = (said + text).slice(-2000);
      onWarning(text.trimEnd());
    });

    /** @type {Reply | undefined} */
    let reply;
    let failure = "";
    readLines(this.#process.stdout, (line) => {
      const message = parse(line);
      if (!message) onWarning(line);
      else if (message.type === "error") failure = message.text;
      else if (message.type === "open" || message.type === "call" || message.type === "stop")
        onProgress(message);
      else reply = message;
    });
    this.#process.on("error", (error) => {
      failure = `${command} can't be run (${error.message}). \`interview setup pi\` says what to set.`;
    });

    /** @type {Promise<Reply>} Settles once the process has gone. */
    this.reply = new Promise((resolve, reject) => {
      this.#process.on("close", (status, signal) => {
        this.#exited = true;
        clearTimeout(this.#killer);
        const ending = `The interview's process ended (${signal ?? `status ${status}`}) with no result.`;
        if (reply) resolve(reply);
        else reject(new Error(failure || `${ending} This is no approval.\n${said}`.trimEnd()));
      });
    });
  }

  /** @param {CallEvent | Record<string, unknown>} message */
  send(message) {
    if (this.#process.stdin.writable) this.#process.stdin.write(encode(message));
  }

  /** Asks the child to end. An interview is then aborted, or left open if it has a key. */
  stop() {
    if (this.#exited) return;
    this.#process.stdin.end();
    this.#killer ??= setTimeout(() => this.#process.kill("SIGKILL"), EXIT_TIMEOUT);
  }
}

/**
 * @param {string} line
 * @returns {Message | undefined} Nothing for stray output, such as a wrapper script's.
 */
function parse(line) {
  try {
    const message = JSON.parse(line);
    return message?.type ? message : undefined;
  } catch {
    return undefined;
  }
}
