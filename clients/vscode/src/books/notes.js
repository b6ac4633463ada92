const { readPages } = require("../server/paging");
const { offerUndo } = require("../ui/undo");

/** @typedef {import("../server/server").Server} Server */

/**
 * @param {Server} server
 * @param {number} bookId
 */
async function allNotes(server, bookId) {
  const { items } = await readPages(async (window) => {
    const { notes, total } = await server.read("listNotes", { bookId, ...window });
    return { items: notes, total };
  });
  return items;
}

/**
 * @param {Server} server
 * @param {Almanac.Note["id"]} id
 */
async function removeNote(server, id) {
  const { note, change } = await server.call("removeNote", { id });
  offerUndo(server, `Removed the ${note.kind}.`, change);
}

module.exports = { allNotes, removeNote };
