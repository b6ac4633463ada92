const vscode = require("vscode");
const { attempt, inform, runCommand } = require("../ui/alerts");
const { withProgress } = require("../ui/dialogs");
const { counted, literal } = require("../ui/text");

/** Has the server index the books' files when someone searches, so that nobody need ask for it. */
class FileIndex {
  /** @type {vscode.EventEmitter<void>} */
  #changes = new vscode.EventEmitter();
  /** Fires when a run has ended, so that a search can be asked again. */
  onDidChange = this.#changes.event;
  isRunning = false;
  #isOutOfDate = true;
  #server;
  #subscription;

  /** @param {import("../server/server").Server} server */
  constructor(server) {
    this.#server = server;
    this.#subscription = server.watch(["books"], () => (this.#isOutOfDate = true));
  }

  /** Starts a run in the background, if any book has changed since the last. */
  async update() {
    if (!this.#isOutOfDate || this.isRunning) return;
    [this.#isOutOfDate, this.isRunning] = [false, true];
    const place = { location: vscode.ProgressLocation.Window, title: "Indexing books' files" };
    const run = () => this.#server.read("indexFiles", {});
    await attempt(() => vscode.window.withProgress(place, run));
    this.isRunning = false;
    this.#changes.fire();
  }

  /** Runs now, and lists the files that cannot be searched. */
  async report() {
    const { indexed, unchanged, problems } = await withProgress("Indexing files", (options) =>
      this.#server.read("indexFiles", {}, options),
    );
    this.#changes.fire();
    if (problems.length === 0) return inform(`${counted(indexed + unchanged, "file")} indexed.`);
    const ids = problems.slice(0, 1000).map(({ bookId }) => bookId);
    const { books } = await this.#server.read("listBooks", { ids, select: ["title"], limit: 1000 });
    const reasons = new Map(problems.map(({ bookId, message }) => [bookId, message]));
    const choice = await vscode.window.showQuickPick(
      books.map(({ id, title }) => ({
        id,
        label: literal(title),
        detail: literal(reasons.get(id) ?? ""),
      })),
      { title: "Files That Cannot Be Searched" },
    );
    if (choice) await runCommand("showBook", choice);
  }

  dispose() {
    this.#subscription.dispose();
  }
}

module.exports = { FileIndex };
