// A book's PDF or EPUB, and the file of its cover.

const { basename } = require("node:path");
const vscode = require("vscode");
const { inform, runCommand } = require("../ui/alerts");
const { chooseDestination, chooseFile, withProgress } = require("../ui/dialogs");
const { showInViewer } = require("./viewers");

/** @typedef {import("../server/server").Server} Server */

/**
 * @param {Server} server
 * @param {Almanac.Book} book
 * @param {string} [uid] Of one of its files.
 */
async function openFile(server, book, uid) {
  if (!book.fileUrl) return offerToAttach(server, book);
  const { path, mimeType } = await withProgress(
    `Fetching "${book.title}"`,
    (options) => server.read("getFile", { id: book.id, file: uid }, options),
    downloaded,
  );
  const file = vscode.Uri.file(path);
  const suffix = mimeType === "application/pdf" ? "pdf" : "epub";
  const isWellNamed = path.toLowerCase().endsWith(`.${suffix}`);
  // The system cannot see a remote file, and would give a misnamed one to a text editor.
  if (!vscode.env.remoteName && isWellNamed) {
    await vscode.env.openExternal(file);
    return;
  }
  const obstacle = await showInViewer(file, suffix);
  if (!obstacle) return;
  const place = vscode.env.remoteName ? "is on the remote machine" : `is not named .${suffix}`;
  inform(`Cannot show "${book.title}": its file ${place}, and ${obstacle}.`, {
    Read: () => runCommand("read", { id: book.id, file: uid }),
    "Find a Viewer": () =>
      vscode.commands.executeCommand("workbench.extensions.search", `${suffix} viewer`),
    "Save a Copy…": () => saveCopy(file, basename(isWellNamed ? path : `${path}.${suffix}`)),
    "Copy Path": () => vscode.env.clipboard.writeText(path),
  });
}

/**
 * @param {vscode.Uri} file
 * @param {string} name
 */
async function saveCopy(file, name) {
  const copy = await chooseDestination("Save a Copy", name);
  if (!copy) return;
  // fs.copy deletes its target first, which may be the original by way of a linked folder.
  await vscode.workspace.fs.writeFile(copy, await vscode.workspace.fs.readFile(file));
  inform(`Saved a copy as ${basename(copy.fsPath)}.`);
}

/**
 * @param {Server} server
 * @param {Almanac.Book} book
 */
async function attachFile(server, book) {
  const path = await chooseFile("Attach a File", { "PDF or EPUB": ["pdf", "epub"] });
  if (path) await server.call("addFile", { id: book.id, url: path });
}

/**
 * @param {Server} server
 * @param {Almanac.Book} book
 */
function offerToAttach(server, book) {
  inform(`"${book.title}" has no file.`, { "Attach File…": () => attachFile(server, book) });
}

/**
 * @param {Server} server
 * @param {Almanac.Book} book
 */
async function changeCover(server, book) {
  const filters = { Images: ["jpg", "jpeg", "png", "gif", "webp"] };
  const path = await chooseFile("Choose a Cover", filters);
  if (path) await server.call("updateBook", { id: book.id, coverUrl: path });
}

/** @param {Almanac.Progress} progress */
function downloaded({ done, total }) {
  return total ? `${megabytes(done)} of ${megabytes(total)}` : megabytes(done);
}

/** @param {number} bytes */
function megabytes(bytes) {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

module.exports = { attachFile, changeCover, downloaded, offerToAttach, openFile };
