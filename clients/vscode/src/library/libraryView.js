const vscode = require("vscode");
const { counted } = require("../ui/text");
const { arrangement } = require("./arrangement");
const { BookTree } = require("./bookTree");
const { listShelves } = require("./shelves");
const { Thumbnails } = require("./thumbnails");
const { shelfRow } = require("./treeRows");

/** The Library side view, which can be arranged and searched. */
class LibraryView {
  #searchText = "";
  #server;
  #index;
  /** @type {BookTree} */
  #library;
  #subscriptions;

  /**
   * @param {import("../server/server").Server} server
   * @param {import("./fileIndex").FileIndex} index
   */
  constructor(server, index) {
    this.#server = server;
    this.#index = index;
    this.#library = new BookTree(server, new Thumbnails(server), () => this.#topRows());
    const refreshHits = () => this.#searchText && this.#library.refresh();
    this.#subscriptions = vscode.Disposable.from(
      this.#library,
      index.onDidChange(refreshHits),
      server.watch(["notes"], refreshHits),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration("almanac.library")) this.#library.reset();
      }),
    );
  }

  openSelected() {
    return this.#library.openSelected();
  }

  /** @param {string} listId */
  showMore(listId) {
    this.#library.showMore(listId);
  }

  /** Takes the place of the tree's own find, which sees only the rows that are loaded. */
  async find() {
    this.#index.update();
    await vscode.commands.executeCommand("almanac.library.focus");
    const box = vscode.window.createInputBox();
    box.title = "Find in Library";
    box.prompt = "Books, notes and the text of files. The Library view lists what is found.";
    box.value = this.#searchText;
    box.onDidChangeValue((text) => this.search(text));
    box.onDidAccept(() => box.hide());
    box.onDidHide(() => box.dispose());
    box.show();
  }

  /** @param {string} text */
  search(text) {
    this.#searchText = text.trim();
    vscode.commands.executeCommand("setContext", "almanac.isFinding", this.#searchText !== "");
    this.#library.reset();
  }

  dispose() {
    this.#subscriptions.dispose();
  }

  async #topRows() {
    const { view } = this.#library;
    const text = this.#searchText;
    if (text) {
      const { rows, total } = await this.#library.list("found", { text });
      view.description = `${counted(total, "result")} for “${text}”`;
      view.message = total === 0 ? "Nothing was found in books, notes or files." : undefined;
      return rows;
    }
    const { total } = await this.#server.read("listBooks", { limit: 0 });
    const order = arrangement();
    view.description = total > 0 ? `${counted(total, "book")} by ${order}` : "";
    view.message = undefined;
    vscode.commands.executeCommand("setContext", "almanac.hasNoBooks", total === 0);
    const isFlat = order === "title" || order === "author";
    const [searches, shelves] = await Promise.all([
      total > 0 ? listShelves(this.#server, "saved") : [],
      isFlat ? [] : listShelves(this.#server, order),
    ]);
    const rows = [...searches, ...shelves.filter(({ filter }) => !filter.saved)].map(shelfRow);
    return isFlat ? [...rows, ...(await this.#library.list("all", { sort: order })).rows] : rows;
  }
}

module.exports = { LibraryView };
