const { inform, warn } = require("./alerts");

/** @typedef {import("../server/server").Server} Server */

/**
 * Tells of a change, with a button that has the server revert it.
 * @param {Server} server
 * @param {string} message
 * @param {number | null} change As the write returned it.
 * @param {() => unknown} [afterwards]
 */
function offerUndo(server, message, change, afterwards) {
  if (change === null) return inform(message);
  inform(message, {
    Undo: async () => {
      await undo(server, change);
      await afterwards?.();
    },
  });
}

/**
 * @param {Server} server
 * @param {number} [change] The latest unless given.
 */
async function undo(server, change) {
  const result = await server.call("undo", { change });
  const fields = conflictingFields(result.conflicts);
  if (fields) warn(`Later changes kept this from being undone in full: ${fields}.`);
  return result.change;
}

/**
 * The latest change may be another window's, so this says what it was.
 * @param {Server} server
 */
async function undoLast(server) {
  const change = await undo(server);
  const { changes } = await server.read("listChanges", { limit: 20 });
  const summary = changes.find(({ id }) => id === change)?.summary ?? "Undid the last change";
  inform(`${summary}.`, { Redo: () => undo(server, change) });
}

/** @param {Almanac.Conflict[]} conflicts */
function conflictingFields(conflicts) {
  return [...new Set(conflicts.map(({ field }) => field))].join(", ");
}

module.exports = { conflictingFields, offerUndo, undo, undoLast };
