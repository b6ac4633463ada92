const { basename } = require("node:path");
const vscode = require("vscode");
const { inform, runCommand } = require("../ui/alerts");
const { chooseFolder, withProgress } = require("../ui/dialogs");
const { Page } = require("../ui/page");
const { joined } = require("../ui/text");
const { countsText, syncHtml } = require("./syncHtml");

/** The tab that sets sync up, and shows how it stands. */
class SyncPage {
  #server;
  #syncing;
  #page;
  #subscription;

  /**
   * @param {vscode.ExtensionContext} context
   * @param {import("../server/server").Server} server
   * @param {import("./syncing").Syncing} syncing
   */
  constructor(context, server, syncing) {
    this.#server = server;
    this.#syncing = syncing;
    this.#page = new Page(context, "sync", { content: () => this.#content() });
    this.#subscription = syncing.onDidChange(() => this.#page.update());
  }

  async show() {
    await this.#syncing.refresh();
    this.#page.show();
  }

  /** @param {Almanac.Methods["sync"]["params"]["afterRestore"]} [afterRestore] */
  async sync(afterRestore) {
    const { remote, paused } = await this.#syncing.refresh();
    if (!remote || (paused && !afterRestore)) return this.#page.show();
    const report = await this.#syncing.exchange(async () =>
      withProgress("Syncing", (options) => this.#server.call("sync", { afterRestore }, options)),
    );
    return this.#tell(report);
  }

  dispose() {
    this.#subscription.dispose();
  }

  /** @returns {import("../ui/page").Content} */
  #content() {
    const server = this.#server;
    const thenRefresh = async (/** @type {Promise<unknown>} */ request) => {
      await request;
      await this.#syncing.refresh();
    };
    return {
      subject: "sync",
      title: "Sync",
      body: syncHtml(this.#syncing),
      actions: {
        setUp: ({ remote }) => this.#setUp(remote.trim()),
        sync: ({ choice }) =>
          this.sync(choice === "publish" || choice === "catchUp" ? choice : null),
        stop: () => thenRefresh(server.call("stopSync", {})),
        dismiss: ({ id }) =>
          thenRefresh(server.call("dismissSyncConflicts", { ids: id ? [+id] : null })),
        find: ({ title }) => runCommand("openLibrary", { text: title, scope: "books" }),
        placeFolder: ({ name }) => this.#placeFolder(name),
      },
    };
  }

  /** @param {string} remote */
  async #setUp(remote) {
    const plan = await withProgress("Looking at the repository", (options) =>
      this.#server.call("setUpSync", { remote, dryRun: true }, options),
    );
    const detail = joined([exchangeText(plan, "To receive:", "To send:"), plan.warning], "\n\n");
    const question = `Sync with ${plan.remote}?`;
    if (await vscode.window.showInformationMessage(question, { modal: true, detail }, "Sync")) {
      await this.#join({ remote });
    }
  }

  /** @param {string | undefined} known The name that another machine has given it. */
  async #placeFolder(known) {
    const path = await chooseFolder("Choose a Folder of Books");
    const { remote, folders } = await this.#syncing.refresh();
    if (!path || !remote) return;
    const prompt = `A name for ${basename(path)}, to be used on every machine.`;
    const name = known ?? (await vscode.window.showInputBox({ title: "Name the Folder", prompt }));
    if (name) await this.#join({ folders: { ...folders, [name.trim()]: path } });
  }

  /** @param {Almanac.Methods["setUpSync"]["params"]} params */
  async #join(params) {
    const report = await this.#syncing.exchange(async () =>
      withProgress("Setting up sync", (options) => this.#server.call("setUpSync", params, options)),
    );
    this.#tell(report);
  }

  /** @param {Almanac.Methods["sync"]["result"]} report */
  #tell(report) {
    const news = exchangeText(report, "Received", "Sent") || "The library is up to date.";
    inform(news, report.conflictsTotal > 0 ? { "Show Conflicts": () => this.show() } : {});
  }
}

/**
 * @param {Almanac.Methods["sync"]["result"]} report
 * @param {string[]} verbs For what comes, and for what goes.
 */
function exchangeText({ received, sent }, ...verbs) {
  const texts = [received, sent].map(countsText);
  return joined(
    texts.map((text, index) => text && `${verbs[index]} ${text}.`),
    " ",
  );
}

module.exports = { SyncPage };
