// Removed books: bringing one back, and erasing them all.

const vscode = require("vscode");
const { coverHtml } = require("../books/covers");
const { authorsOf } = require("../books/labels");
const { inform, warn } = require("../ui/alerts");
const { emptyHtml } = require("../ui/controls");
const { html } = require("../ui/html");
const { counted, joined } = require("../ui/text");
const { conflictingFields, offerUndo } = require("../ui/undo");

/** @typedef {import("../server/server").Server} Server */

/** @param {Almanac.Book[]} books */
function removedHtml(books) {
  if (books.length === 0) {
    return emptyHtml("No removed books", "A book that you remove waits here, with its notes.");
  }
  const rows = books.map(
    (book) => html`<li id="book-${book.id}" class="book">
      ${coverHtml(book, undefined)}
      <div>
        <p class="title" dir="auto">${book.title}</p>
        <p class="quiet">${joined([authorsOf(book), book.published?.slice(0, 4), book.isbn])}</p>
      </div>
      <button data-action="restore" data-id="${book.id}" aria-label="Restore ${book.title}">
        Restore
      </button>
    </li>`,
  );
  return html`<ul class="removed">${rows}</ul>`;
}

/**
 * @param {Server} server
 * @param {number} id
 */
async function restoreBook(server, id) {
  const { book, conflicts, change } = await server.call("restoreBook", { id });
  offerUndo(server, `Restored "${book.title}".`, change);
  const fields = conflictingFields(conflicts);
  if (fields) warn(`Another book has taken these, so "${book.title}" gave them up: ${fields}.`);
}

/** @param {Server} server */
async function eraseHistory(server) {
  const { changes, books, notes, backups } = await server.call("purgeHistory", { dryRun: true });
  const copies = backups ? " The automatic backups are replaced with a fresh one." : "";
  const removed = `${counted(books, "removed book")} and ${counted(notes, "removed note")}`;
  const answer = await vscode.window.showWarningMessage(
    `Erase ${counted(changes, "change")}, with ${removed}?`,
    {
      modal: true,
      detail: `This cannot be undone. The books in your library stay as they are.${copies}`,
    },
    "Erase",
  );
  if (!answer) return;
  await server.call("purgeHistory", {});
  inform("Erased the history.");
}

module.exports = { eraseHistory, removedHtml, restoreBook };
