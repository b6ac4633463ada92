const vscode = require("vscode");
const { readPages } = require("../server/paging");
const { attempt } = require("../ui/alerts");
const { EVERYTHING, readItems } = require("./query");
const { bookRow, hitRow, moreRow } = require("./treeRows");

const PAGE_SIZE = 100;

/** @typedef {import("./treeRows").Row} Row */

/** A side view of books, which holds only the pages that have been asked for. */
class BookTree {
  /** @type {vscode.EventEmitter<Row | undefined>} */
  #changes = new vscode.EventEmitter();
  onDidChangeTreeData = this.#changes.event;
  /** @type {Map<string, number>} How many books each list shows, once that is more than a page. */
  #lengths = new Map();
  #server;
  #thumbnails;
  #topRows;
  #subscriptions;

  /**
   * @param {import("../server/server").Server} server
   * @param {import("./thumbnails").Thumbnails} thumbnails
   * @param {() => Promise<Row[]>} topRows
   */
  constructor(server, thumbnails, topRows) {
    this.#server = server;
    this.#thumbnails = thumbnails;
    this.#topRows = topRows;
    this.view = vscode.window.createTreeView("almanac.library", { treeDataProvider: this });
    this.#subscriptions = vscode.Disposable.from(
      this.view,
      server.watch(["books", "settings"], () => this.refresh()),
    );
  }

  /**
   * VS Code forgets a command's arguments when it redraws the row, which would lose a click just as
   * a cover arrives. So rows share one command with none.
   * @param {Row} row
   */
  getTreeItem(row) {
    return { ...row, command: row.command && { command: "almanac.openRow", title: "Open" } };
  }

  openSelected() {
    const { command, arguments: values = [] } = this.view.selection.at(0)?.command ?? {};
    return command && vscode.commands.executeCommand(command, ...values);
  }

  /** @param {Row} [parent] */
  async getChildren(parent) {
    /** @type {Row[]} */
    let rows = [];
    await attempt(async () => {
      const shelf = parent?.shelf;
      const sort = shelf?.filter.series ? "series" : "title";
      rows = shelf ? (await this.list(shelf.id, { shelf, sort })).rows : await this.#topRows();
    });
    return rows;
  }

  /**
   * @param {string} listId
   * @param {Partial<import("./query").Query>} query
   */
  async list(listId, query) {
    const length = this.#length(listId);
    // Its menu's commands need the whole of a book.
    const read = (/** @type {import("../server/paging").Window} */ window) =>
      readItems(this.#server, { ...EVERYTHING, ...query }, { ...window, select: undefined });
    const { items, total } = await readPages(read, 0, length);
    const all = items.map((item) =>
      item.kind && item.kind !== "book" ? hitRow(item, listId) : this.#bookRow(item.book, listId),
    );
    // A book can turn up twice when another is added between pages.
    const rows = [...new Map(all.map((row) => [row.id, row])).values()];
    if (total > length) rows.push(moreRow(listId, total - length));
    return { rows, total };
  }

  /** @param {string} listId */
  showMore(listId) {
    this.#lengths.set(listId, this.#length(listId) + PAGE_SIZE);
    this.refresh();
  }

  refresh() {
    this.#changes.fire(undefined);
  }

  /** For when it is to list something else. */
  reset() {
    this.#lengths.clear();
    this.refresh();
  }

  dispose() {
    this.#subscriptions.dispose();
  }

  /** @param {string} listId */
  #length(listId) {
    return this.#lengths.get(listId) ?? PAGE_SIZE;
  }

  /**
   * @param {Almanac.Book} book
   * @param {string} listId
   */
  #bookRow(book, listId) {
    const row = bookRow(book, listId);
    const known = this.#thumbnails.get(book, row.id, (path) => {
      row.iconPath = vscode.Uri.file(path);
      this.#changes.fire(row);
    });
    if (known) row.iconPath = vscode.Uri.file(known);
    return row;
  }
}

module.exports = { BookTree };
