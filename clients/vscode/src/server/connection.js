const { spawn } = require("node:child_process");
const { homedir } = require("node:os");
const { createInterface } = require("node:readline");

/** An error reply. Its message is a sentence fit for an alert. */
class ServerError extends Error {
  /**
   * @param {object} error
   * @param {string} error.message
   * @param {{kind?: Almanac.ErrorKind, reason?: string, pages?: number}} [error.data]
   */
  constructor(error) {
    super(error.message);
    this.kind = error.data?.kind;
    this.reason = error.data?.reason;
    this.pages = error.data?.pages;
  }
}

/**
 * @typedef {object} CallOptions
 * @property {import("vscode").CancellationToken} [token] Cancels the request.
 * @property {(progress: Almanac.Progress) => void} [onProgress]
 *
 * @typedef {object} Listener
 * @property {(method: string, params: any) => unknown} onMessage A notification, or a request whose
 *   result it returns.
 * @property {(line: string) => void} onLog
 * @property {(cause: string) => void} onExit
 *
 * @typedef {{resolve: (result: any) => void, reject: (error: Error) => void} & CallOptions} Call
 */

/** One `almanac` process, spoken to in lines of JSON-RPC. */
class Connection {
  /** Whether there was no such program to start. */
  isMissing = false;
  /** @type {Map<number, Call>} */
  #calls = new Map();
  #nextId = 1;
  #process;
  #listener;

  /**
   * @param {{path: string, args: string[], env: Record<string, string | undefined>}} program
   * @param {Listener} listener
   */
  constructor({ path, args, env }, listener) {
    this.#listener = listener;
    // In the workspace's folder, a relative path would let the workspace choose the program.
    this.#process = spawn(path, args, { env, cwd: homedir() });
    let lastWords = "";
    createInterface({ input: this.#process.stdout }).on("line", (line) => this.#receive(line));
    createInterface({ input: this.#process.stderr }).on("line", (line) => {
      lastWords = line || lastWords;
      listener.onLog(line);
    });
    // A write to a dead process fails here, and "close" then says why it died.
    this.#process.stdin.on("error", () => {});
    this.#process.on("error", (error) => {
      this.isMissing = error.code === "ENOENT";
      lastWords = error.code === "EACCES" ? `${path} is not a program.` : error.message;
    });
    this.#process.on("close", (status, signal) => {
      const cause = signal ? `It ended with ${signal}.` : lastWords || `Exit status ${status}.`;
      listener.onExit(cause);
      const error = new Error(`Almanac stopped before it answered. ${cause}`);
      for (const call of this.#calls.values()) call.reject(error);
      this.#calls.clear();
    });
  }

  /**
   * @param {string} method
   * @param {object} params
   * @param {CallOptions} options
   * @returns {Promise<any>}
   */
  call(method, params, { token, onProgress } = {}) {
    const id = this.#nextId++;
    this.#send({ id, method, params: onProgress ? { ...params, progressToken: id } : params });
    const cancel = () => this.notify("$/cancelRequest", { id });
    if (token?.isCancellationRequested) cancel();
    const cancellation = token?.onCancellationRequested(cancel);
    return new Promise((resolve, reject) => {
      this.#calls.set(id, { resolve, reject, onProgress });
    }).finally(() => cancellation?.dispose());
  }

  /**
   * @param {string} method
   * @param {object} params
   */
  notify(method, params) {
    this.#send({ method, params });
  }

  /** The process answers what it has accepted, and then exits. */
  finish() {
    this.#process.stdin.end();
  }

  /** The process ends at once. What it has answered is on disk. */
  kill() {
    this.#process.kill();
  }

  /** @param {object} message */
  #send(message) {
    this.#process.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }

  /** @param {{id?: unknown, method: string, params: unknown}} message */
  async #answer({ id, method, params }) {
    try {
      const result = (await this.#listener.onMessage(method, params)) ?? null;
      if (id !== undefined) this.#send({ id, result });
    } catch (error) {
      this.#listener.onLog(`${method} failed: ${error}`);
      if (id !== undefined) this.#send({ id, error: { code: -32603, message: String(error) } });
    }
  }

  /** @param {string} line */
  #receive(line) {
    const message = parse(line);
    const call = this.#calls.get(message?.id);
    if (message?.method === "$/progress") {
      this.#calls.get(message.params.token)?.onProgress?.(message.params.value);
    } else if (message?.method) {
      this.#answer(message);
    } else if (call) {
      this.#calls.delete(message.id);
      if (message.error) call.reject(new ServerError(message.error));
      else call.resolve(message.result);
    } else {
      this.#listener.onLog(`Unexpected output: ${line}`);
    }
  }
}

/**
 * A crash can cut a line short, and a wrong program may print anything.
 * @param {string} line
 */
function parse(line) {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

module.exports = { Connection, ServerError };
