const vscode = require("vscode");
const { Sequence } = require("../server/sequence");
const { Reported, isKind, messageOf } = require("../ui/alerts");

/** Milliseconds after the last edit, so that a run of edits is one commit. */
const AFTER_EDITS = 3000;
/** Milliseconds between looks for the other machines' changes, while the window has the focus. */
const INTERVAL = 5 * 60_000;
/** Lets a library without sync start no server with the window. */
const IS_SET_UP = "sync.isSetUp";

/** Knows how sync stands, and runs it at start-up, soon after edits and now and then. */
class Syncing {
  /** @type {Almanac.Methods["syncStatus"]["result"] | undefined} */
  status;
  /** @type {string | undefined} Why the last run failed. */
  error;
  /** @type {Almanac.SyncProblem[]} */
  problems = [];
  isRunning = false;
  /** @type {vscode.EventEmitter<void>} */
  #changes = new vscode.EventEmitter();
  onDidChange = this.#changes.event;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #afterEdits;
  #lastRun = 0;
  #runs = new Sequence();
  #timer = setInterval(() => this.#runIfDue(), INTERVAL / 5);
  #server;
  #memory;
  #subscriptions;

  /**
   * @param {import("../server/server").Server} server
   * @param {vscode.Memento} memory
   */
  constructor(server, memory) {
    this.#server = server;
    this.#memory = memory;
    this.#subscriptions = vscode.Disposable.from(
      server.onDidStart(() => this.#runByItself(true)),
      server.onDidChange(() => {
        clearTimeout(this.#afterEdits);
        this.#afterEdits = setTimeout(() => this.#runByItself(false), AFTER_EDITS);
      }),
      vscode.window.onDidChangeWindowState(() => this.#runIfDue()),
    );
    if (memory.get(IS_SET_UP)) this.refresh().catch(() => {});
  }

  async refresh() {
    this.status = await this.#server.read("syncStatus", {});
    const isSetUp = this.status.remote !== null;
    if (isSetUp !== Boolean(this.#memory.get(IS_SET_UP))) this.#memory.update(IS_SET_UP, isSetUp);
    if (!isSetUp) this.error = undefined;
    this.#changes.fire();
    return this.status;
  }

  /**
   * Runs a request that exchanges with the remote, and keeps how it went.
   * @template {Almanac.Methods["sync"]["result"]} Report
   * @param {() => Promise<Report>} request
   * @returns {Promise<Report>}
   */
  exchange(request) {
    return this.#runs.run(async () => {
      [this.isRunning, this.#lastRun] = [true, Date.now()];
      this.#changes.fire();
      try {
        const report = await request();
        [this.error, this.problems] = [undefined, report.problems];
        return report;
      } catch (error) {
        if (!isKind(error, "cancelled")) this.error = messageOf(error);
        throw error;
      } finally {
        this.isRunning = false;
        await this.refresh();
      }
    });
  }

  dispose() {
    clearTimeout(this.#afterEdits);
    clearInterval(this.#timer);
    this.#subscriptions.dispose();
  }

  #runIfDue() {
    const isDue = Date.now() - this.#lastRun >= INTERVAL;
    if (isDue && this.status?.remote && vscode.window.state.focused) this.#runByItself(true);
  }

  /**
   * A failure shows in the status bar alone, since being offline is no news.
   * @param {boolean} isLooking For the others' changes too, even with nothing to send.
   */
  async #runByItself(isLooking) {
    try {
      const { remote, paused, unsent } = await this.refresh();
      const isOn = vscode.workspace.getConfiguration("almanac.sync").get("automatic");
      const hasCause = isLooking || Object.values(unsent).some(Boolean);
      if (remote && !paused && isOn && hasCause)
        await this.exchange(() => this.#server.call("sync", {}));
    } catch (error) {
      if (!(error instanceof Reported)) this.#server.log.appendLine(`No sync: ${messageOf(error)}`);
    }
  }
}

module.exports = { Syncing };
