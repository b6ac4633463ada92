// Backing the library up, and putting a backup in its place.

const { basename } = require("node:path");
const vscode = require("vscode");
const { inform } = require("../ui/alerts");
const { chooseDestination, chooseFile, withProgress } = require("../ui/dialogs");
const { counted, dateAndTime } = require("../ui/text");

/** @typedef {import("../server/server").Server} Server */

/** @type {Record<Almanac.Backup["kind"], string>} */
const KINDS = { daily: "Daily", beforeRestore: "Before a restore", beforeSync: "Before a sync" };

/** @param {Server} server */
async function backUp(server) {
  const name = `almanac-${new Date().toLocaleDateString("sv")}.db`;
  const file = await chooseDestination("Back Up Library", name);
  if (!file) return;
  await withProgress("Backing up", (options) =>
    server.call("backup", { path: file.fsPath, overwrite: true }, options),
  );
  inform(`Saved a backup as ${basename(file.fsPath)}.`);
}

/** @param {Server} server */
async function chooseAndRestore(server) {
  const { backups } = await server.read("listBackups", {});
  const choices = backups.map(({ path, kind, date, ...counts }) => ({
    path,
    label: dateAndTime(date),
    description: `${KINDS[kind]} · ${contents(counts)}`,
  }));
  const other = { path: "", label: "Another File…", description: "" };
  const choice = await vscode.window.showQuickPick([...choices, other], {
    title: "Restore a Backup",
  });
  const path = choice === other ? await chooseFile("Choose a Backup") : choice?.path;
  if (!path) return;
  const detail = "It replaces the whole library. The present one is kept as a backup first.";
  const question = `Restore ${basename(path)}?`;
  if (await vscode.window.showWarningMessage(question, { modal: true, detail }, "Restore")) {
    await restore(server, path);
  }
}

/**
 * @param {Server} server
 * @param {string} path
 */
async function restore(server, path) {
  const { previous, ...counts } = await withProgress("Restoring", (options) =>
    server.call("restoreBackup", { path }, options),
  );
  inform(
    `Restored ${contents(counts)}.`,
    previous ? { Undo: () => restore(server, previous) } : {},
  );
}

/** @param {{books: number, notes: number}} counts */
function contents({ books, notes }) {
  return `${counted(books, "book")} and ${counted(notes, "note")}`;
}

module.exports = { backUp, chooseAndRestore };
