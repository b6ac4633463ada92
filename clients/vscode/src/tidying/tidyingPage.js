const vscode = require("vscode");
const { coverQueries } = require("../books/covers");
const { changesHtml } = require("../books/historyHtml");
const { Latest } = require("../server/latest");
const { runCommand } = require("../ui/alerts");
const { emptyHtml, pagerHtml } = require("../ui/controls");
const { html } = require("../ui/html");
const { Page } = require("../ui/page");
const { undo } = require("../ui/undo");
const { duplicatesHtml, keepApart, mergeBooks } = require("./duplicates");
const { eraseHistory, removedHtml, restoreBook } = require("./removed");

/**
 * @typedef {import("../server/server").Server} Server
 * @typedef {{total: number, body: import("../ui/html").Markup}} List
 *
 * @typedef {object} Tab
 * @property {string} label
 * @property {number} size How many it shows at once.
 * @property {(
 *   server: Server,
 *   window: import("../server/paging").Window,
 *   token: vscode.CancellationToken
 * ) => Promise<List>} read
 */

/** @type {Record<string, Tab>} */
const TABS = {
  duplicates: {
    label: "Duplicates",
    size: 10,
    async read(server, window, token) {
      const { groups, total } = await server.read("findDuplicates", window, { token });
      return { total, body: duplicatesHtml(groups) };
    },
  },
  removed: {
    label: "Removed books",
    size: 50,
    async read(server, window, token) {
      const { books, total } = await server.read("listRemovedBooks", window, { token });
      return { total, body: removedHtml(books) };
    },
  },
  history: {
    label: "History",
    size: 50,
    async read(server, window, token) {
      const { changes, total } = await server.read("listChanges", window, { token });
      const nothing = emptyHtml("No changes", "Each change is listed here, to be undone.");
      return { total, body: total > 0 ? changesHtml(changes) : nothing };
    },
  },
};

/** The tab that lists duplicates, removed books and every change. */
class TidyingPage {
  #tab = "duplicates";
  #offset = 0;
  /** @type {List | undefined} */
  #list;
  #reading = new Latest();
  #page;
  #server;
  #subscriptions;

  /**
   * @param {vscode.ExtensionContext} context
   * @param {Server} server
   */
  constructor(context, server) {
    this.#server = server;
    this.#page = new Page(context, "tidying", {
      content: () => this.#content(),
      reload: () => this.#reload(),
      restore: (tab) => (this.#tab = tab),
    });
    const invalidate = () => this.#page.invalidate();
    this.#subscriptions = vscode.Disposable.from(
      server.watch(["books", "notes", "cities"], invalidate),
      server.onDidRecord(invalidate),
    );
  }

  /** @param {string} tab */
  show(tab) {
    [this.#tab, this.#offset, this.#list] = [tab, 0, undefined];
    this.#page.show();
    return this.#reload();
  }

  dispose() {
    this.#subscriptions.dispose();
  }

  async #reload() {
    const { read, size } = TABS[this.#tab];
    const window = { offset: this.#offset, limit: size };
    const list = await this.#reading.run((token) => read(this.#server, window, token));
    if (!list) return;
    // The last entry of the last page has been dealt with.
    if (this.#offset > 0 && this.#offset >= list.total) return this.#turn(this.#offset - size);
    this.#list = list;
    this.#page.update();
  }

  /**
   * @param {number} offset
   * @returns {Promise<void>}
   */
  #turn(offset) {
    this.#offset = offset;
    return this.#reload();
  }

  /** @returns {import("../ui/page").Content} */
  #content() {
    const server = this.#server;
    const numbers = (/** @type {string} */ ids) => ids.split(",").map(Number);
    return {
      subject: "tidying",
      title: "Tidying",
      state: this.#tab,
      body: this.#html(),
      queries: coverQueries(server),
      actions: {
        tab: ({ name }) => this.show(name),
        turn: ({ offset }) => this.#turn(Number(offset)),
        showBook: ({ id }) => runCommand("showBook", { id: Number(id) }),
        merge: ({ id, ids }) => mergeBooks(server, Number(id), numbers(ids)),
        keepApart: ({ ids }) => keepApart(server, numbers(ids)),
        restore: ({ id }) => restoreBook(server, Number(id)),
        undo: ({ change }) => undo(server, Number(change)),
        erase: () => eraseHistory(server).then(() => this.#reload()),
      },
    };
  }

  #html() {
    const { total = 0, body } = this.#list ?? {};
    const tabs = Object.entries(TABS).map(
      ([name, { label }]) => html`<button data-action="tab" data-name="${name}"
        aria-current="${String(name === this.#tab)}">${label}</button>`,
    );
    return html`
      <h1>Tidying</h1>
      <div class="bar">
        <nav class="tabs" aria-label="Lists">${tabs}</nav>
        ${pagerHtml(this.#offset, TABS[this.#tab].size, total)}
        <button class="link" data-action="erase"
          ${(this.#tab === "duplicates" || total === 0) && "hidden"}>Erase History…</button>
      </div>
      <div id="${this.#tab}">${body ?? html`<p class="quiet" role="status">Looking…</p>`}</div>`;
  }
}

module.exports = { TidyingPage };
