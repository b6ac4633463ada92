// What the buttons and forms on a saved book's page do.

const vscode = require("vscode");
const { copyReferences } = require("../citing/copyReference");
const { openTarget } = require("../library/hits");
const { runCommand } = require("../ui/alerts");
const { offerUndo, undo } = require("../ui/undo");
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
    read: ({ file }) => runCommand("read", { id, file }),
    readFrom: (spot) => openTarget({ id: String(id), ...spot }),
    openFile: ({ file }) => openFile(server, book, file),
    removeFile: async ({ file }) => {
      const { change } = await server.call("removeFile", { id, file });
      offerUndo(server, "Unlinked the file, which stays where it is.", change);
    },
    splitEdition: async ({ edition }) => {
      const { change } = await server.call("splitBook", { id, edition });
      offerUndo(server, "The edition is now a book of its own.", change);
    },
    removeEdition: async ({ edition }) => {
      const editions = book.editions.filter(({ uid }) => uid !== edition);
      const { change } = await server.call("updateBook", {
        id,
        editions,
        ifRevision: book.revision,
      });
      offerUndo(server, "Removed the edition.", change);
    },
    copyReference: () => copyReferences(server, [id]),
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
        fileOffset: book.progress?.fileOffset,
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
