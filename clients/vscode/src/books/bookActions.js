// What the buttons and forms on a saved book's page do.

const vscode = require("vscode");
const { runCommand } = require("../ui/alerts");
const { undo } = require("../ui/undo");
const edits = require("./edits");
const { attachFile, changeCover, openFile } = require("./files");
const { completeBooks, showRawReply } = require("./lookups");
const { removeNote } = require("./notes");
const { readNoteForm } = require("./notesHtml");

/**
 * @param {import("../server/server").Server} server
 * @param {Almanac.Book} book
 * @returns {import("../ui/page").Actions}
 */
function bookActions(server, book) {
  const { id } = book;
  return {
    toggleFavorite: () => edits.toggleFavorite(server, book),
    setStatus: () => edits.setStatus(server, book),
    rate: ({ stars }) => server.call("updateBook", { id, rating: stars ? Number(stars) : null }),
    addTag: () => edits.addTag(server, book),
    removeTag: ({ tag }) => server.call("updateBook", { id, removeTags: [tag] }),
    removeBook: () => edits.removeBook(server, book),
    read: ({ page, file }) =>
      runCommand("read", { book, page: page ? Number(page) : undefined, file: file || undefined }),
    openFile: () => openFile(server, book),
    attachFile: () => attachFile(server, book),
    changeCover: () => changeCover(server, book),
    complete: () => completeBooks(server, [id]),
    showRawReply: () => showRawReply(server, book),
    showAuthor: ({ name }) => runCommand("openLibrary", { filters: { author: name } }),
    copyKey: async () => {
      await vscode.env.clipboard.writeText(book.citationKey);
      vscode.window.setStatusBarMessage("Copied the citation key", 3000);
    },
    // Without its `filePage`, the reader would lose its place.
    logReading: ({ reached, unit }) =>
      server.call("logReading", {
        id,
        [unit]: Number(reached),
        filePage: book.progress?.filePage,
        file: book.files.find(({ uid }) => uid === book.progress?.file)?.uid,
      }),
    finish: () => server.call("logReading", { id, finished: true }),
    addNote: (form) => server.call("addNote", { bookId: id, ...readNoteForm(form) }),
    updateNote: (form) => server.call("updateNote", { id: Number(form.id), ...readNoteForm(form) }),
    removeNote: (note) => removeNote(server, Number(note.id)),
    undo: ({ change }) => undo(server, Number(change)),
  };
}

module.exports = { bookActions };
