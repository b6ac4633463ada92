const vscode = require("vscode");
const { Reported, messageOf } = require("../ui/alerts");
const { Connection } = require("./connection");
const { Crashes } = require("./crashes");
const { keyVariables } = require("./keys");
const { configuredProgram, explainFailure, explainMissing } = require("./program");

/** @type {Almanac.Change["topic"][]} */
const TOPICS = ["books", "notes", "cities", "settings"];

/** Keeps a server running: started by the first request, and again after a crash. */
class Server {
  log = vscode.window.createOutputChannel("Almanac");
  /** @type {vscode.EventEmitter<Almanac.Change>} */
  #changes = new vscode.EventEmitter();
  /** Fires for what any program changes, and for everything when the server is replaced. */
  onDidChange = this.#changes.event;
  /** @type {vscode.EventEmitter<void>} */
  #records = new vscode.EventEmitter();
  /** Fires for this window's entries in the history. One such as `markDistinct` changes no book. */
  onDidRecord = this.#records.event;
  /** @type {vscode.EventEmitter<void>} */
  #starts = new vscode.EventEmitter();
  onDidStart = this.#starts.event;

  /** @type {Promise<Connection | undefined> | undefined} */
  #ready;
  /** @type {Connection | undefined} */
  #connection;
  #hasFailed = false;
  #crashes = new Crashes();
  #secrets;
  #subscriptions;

  /** @param {vscode.SecretStorage} secrets */
  constructor(secrets) {
    this.#secrets = secrets;
    const restartIfStarted = () => this.#ready && this.restart();
    this.#subscriptions = vscode.Disposable.from(
      this.log,
      secrets.onDidChange(restartIfStarted),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration("almanac.server")) restartIfStarted();
      }),
    );
  }

  /**
   * @template {keyof Almanac.Methods} Name
   * @param {Name} method
   * @param {Almanac.Methods[Name]["params"]} params
   * @param {import("./connection").CallOptions} [options]
   * @returns {Promise<Almanac.Methods[Name]["result"]>}
   */
  async call(method, params, options) {
    const ready = (this.#ready ??= this.#start());
    const connection = await ready;
    if (ready !== this.#ready) return this.call(method, params, options);
    if (!connection || this.#hasFailed) throw new Reported();
    const result = await connection.call(method, params, options);
    if (result.change) this.#records.fire();
    return result;
  }

  /**
   * Reads the last commit, without waiting behind an import or another slow request. It sees each
   * write that has been answered or announced, but not one that is still under way.
   * @template {keyof Almanac.Methods} Name
   * @param {Name} method
   * @param {Almanac.Methods[Name]["params"]} params
   * @param {import("./connection").CallOptions} [options]
   */
  read(method, params, options) {
    return this.call(method, { ...params, snapshot: true }, options);
  }

  /**
   * @param {Almanac.Change["topic"][]} topics
   * @param {() => unknown} listener
   */
  watch(topics, listener) {
    return this.onDidChange(({ topic }) => topics.includes(topic) && listener());
  }

  restart() {
    this.#connection?.finish();
    this.#connection = undefined;
    this.#hasFailed = false;
    this.#ready = this.#start();
    this.#announceEverything();
  }

  /** A server that has failed is left alone until the user asks for something. */
  allowRetry() {
    if (this.#hasFailed) this.restart();
  }

  dispose() {
    this.#connection?.kill();
    this.#connection = undefined;
    this.#subscriptions.dispose();
  }

  /** Resolves to nothing if the server did not start, or if a restart overtook it. */
  #start() {
    /** @type {Promise<Connection | undefined>} */
    const ready = keyVariables(this.#secrets)
      .then((keys) => (ready === this.#ready ? this.#connect(keys) : undefined))
      .catch((error) => {
        if (ready === this.#ready && !this.#hasFailed) this.#failToStart(messageOf(error));
        return undefined;
      });
    return ready;
  }

  /** @param {Record<string, string>} keys */
  async #connect(keys) {
    const { path, args } = configuredProgram();
    let hasAnswered = false;
    /** @type {import("./connection").Listener} */
    const listener = {
      onMessage: (method, change) => method === "changed" && this.#changes.fire(change),
      onLog: (line) => this.log.appendLine(line),
      onExit: (cause) => {
        if (connection !== this.#connection) return;
        this.log.appendLine(`Stopped. ${cause}`);
        if (hasAnswered) this.#recover(cause);
        else if (connection.isMissing) this.#fail("missing", () => explainMissing(path));
        else this.#failToStart(cause);
      },
    };
    this.log.appendLine(`Starting ${[path, ...args].join(" ")}`);
    const connection = new Connection({ path, args, env: { ...process.env, ...keys } }, listener);
    this.#connection = connection;
    await connection.call("subscribe", {});
    hasAnswered = true;
    setProblem(undefined);
    this.#starts.fire();
    return connection;
  }

  /** @param {string} cause */
  #failToStart(cause) {
    this.#fail("failed", () => explainFailure(`Almanac could not start. ${cause}`));
  }

  /** @param {string} cause */
  #recover(cause) {
    if (this.#crashes.add()) this.restart();
    else this.#fail("failed", () => explainFailure(`Almanac keeps stopping. ${cause}`));
  }

  /**
   * @param {"missing" | "failed"} problem
   * @param {() => unknown} explain
   */
  #fail(problem, explain) {
    this.#hasFailed = true;
    this.#crashes.forget();
    setProblem(problem);
    explain();
    this.#announceEverything();
  }

  #announceEverything() {
    for (const topic of TOPICS) this.#changes.fire({ topic, ids: null });
  }
}

/**
 * Chooses which of the welcome texts in package.json the views show.
 * @param {"missing" | "failed" | undefined} problem
 */
function setProblem(problem) {
  vscode.commands.executeCommand("setContext", "almanac.problem", problem);
}

module.exports = { Server };
