const { copyReferences } = require("../citing/copyReference");
const { insertCitation } = require("../citing/insertKey");
const { arrangeLibrary } = require("../library/arrangement");
const { FileIndex } = require("../library/fileIndex");
const { openTarget } = require("../library/hits");
const { LibraryPage } = require("../library/libraryPage");
const { LibraryView } = require("../library/libraryView");
const { pickBook, searchLibrary } = require("../library/search");
const { Reader } = require("../reader/reader");
const { backUp, chooseAndRestore } = require("../tidying/backups");
const { rename } = require("../tidying/names");
const { TidyingPage } = require("../tidying/tidyingPage");
const { undoLast } = require("../ui/undo");
const { YearPage } = require("../year/yearPage");
const { addBook, addByHand } = require("./add");
const { BookPage } = require("./bookPage");
const edits = require("./edits");
const { Exchange } = require("./exchange");
const { attachFile, openFile } = require("./files");
const { completeBooks, registerRawReplies, showRawReply } = require("./lookups");
const { registerReadOnlyFiles } = require("./viewers");

/**
 * @typedef {import("../server/server").Server} Server
 * @typedef {import("vscode").ExtensionContext} Context
 * @typedef {import("../extension").Register} Register
 */

/**
 * The commands on one book.
 * @param {Context} context
 * @param {Server} server
 * @param {Register} command
 */
function activateBooks(context, server, command) {
  const page = new BookPage(context, server);
  const reader = new Reader(context, server);
  context.subscriptions.push(page, reader, registerReadOnlyFiles(), registerRawReplies());

  /**
   * A menu names its book. From the palette it is the one on show, or else the user picks one.
   * @param {{book?: Almanac.Book, bookId?: number} | undefined} row
   */
  async function bookOf(row) {
    if (row?.bookId) return (await server.read("getBook", { id: row.bookId })).book;
    return row?.book ?? page.activeBook ?? reader.activeBook ?? pickBook(server, "Choose a Book");
  }

  /**
   * @param {string} name
   * @param {(server: Server, book: Almanac.Book) => unknown} action
   */
  function bookCommand(name, action) {
    command(name, async (row) => {
      const book = await bookOf(row);
      if (book) await action(server, book);
    });
  }

  command("addBook", (text) => addBook(server, page, typeof text === "string" ? text : ""));
  command("addByHand", () => addByHand(page));
  // A bare id comes from a side view, which keeps the focus.
  command("showBook", (book) => page.show(book.id ?? book, { preserveFocus: !book.id }));
  command("read", async (row) => {
    const target = typeof row?.id === "number" ? row : { id: (await bookOf(row))?.id };
    if (target.id) await reader.show(target);
  });
  command("insertCitation", (row) => insertCitation(server, row?.book));
  bookCommand("copyReference", (_, { id }) => copyReferences(server, [id]));
  bookCommand("toggleFavorite", edits.toggleFavorite);
  bookCommand("setStatus", edits.setStatus);
  bookCommand("addTag", edits.addTag);
  bookCommand("removeBook", edits.removeBook);
  bookCommand("openFile", openFile);
  bookCommand("attachFile", attachFile);
  bookCommand("completeBook", (_, { id }) => completeBooks(server, [id]));
  bookCommand("showRawReply", showRawReply);
}

/**
 * The commands on the library as a whole.
 * @param {Context} context
 * @param {Server} server
 * @param {Register} command
 */
function activateLibrary(context, server, command) {
  const index = new FileIndex(server);
  const view = new LibraryView(server, index);
  const page = new LibraryPage(context, server, index);
  const tidying = new TidyingPage(context, server);
  const year = new YearPage(context, server);
  const exchange = new Exchange(context, server);
  context.subscriptions.push(index, view, page, tidying, year, exchange);

  // A button in a view's title passes the row that has the focus, which is no query.
  command("openLibrary", (query) => page.show(query?.id ? undefined : query));
  command("openShelf", ({ shelf }) => page.show({ shelf }));
  command("searchLibrary", () => searchLibrary(server, index));
  command("findInLibrary", () => view.find());
  command("clearFind", () => view.search(""));
  command("openRow", () => view.openSelected());
  command("openHit", openTarget);
  command("showMore", (listId) => view.showMore(listId));
  command("arrangeLibrary", arrangeLibrary);
  command("indexFiles", () => index.report());
  command("showYear", () => year.show());
  command("findDuplicates", () => tidying.show("duplicates"));
  command("showRemoved", () => tidying.show("removed"));
  command("showHistory", () => tidying.show("history"));
  command("undo", () => undoLast(server));
  command("renameTag", () => rename(server, "tag"));
  command("renameSeries", () => rename(server, "series"));
  command("renameAuthor", () => rename(server, "author"));
  command("importBooks", () => exchange.importBooks());
  command("importFolder", () => exchange.importFolder());
  command("exportBooks", (selection) => exchange.exportBooks(selection?.ids));
  command("backUp", () => backUp(server));
  command("restoreBackup", () => chooseAndRestore(server));
  command("loadCatalog", () => exchange.loadCatalog());
}

module.exports = { activateBooks, activateLibrary };
