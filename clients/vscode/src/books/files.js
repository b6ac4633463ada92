// A book's PDF or EPUB.

const vscode = require("vscode");
const { inform } = require("../ui/alerts");
const { chooseFile, withProgress } = require("../ui/dialogs");

/** @typedef {import("../server/server").Server} Server */

/**
 * @param {Server} server
 * @param {Almanac.Book} book
 */
async function openFile(server, book) {
  if (!book.fileUrl) {
    inform(`"${book.title}" has no file.`, { "Attach File…": () => attachFile(server, book) });
    return;
  }
  const { path } = await withProgress(
    `Fetching "${book.title}"`,
    (options) => server.call("getFile", { id: book.id }, options),
    ({ done, total }) => (total ? `${megabytes(done)} of ${megabytes(total)}` : megabytes(done)),
  );
  const file = vscode.Uri.file(path);
  // The system's reader cannot see a file on a remote machine.
  if (vscode.env.remoteName) await vscode.commands.executeCommand("vscode.open", file);
  else await vscode.env.openExternal(file);
}

/**
 * @param {Server} server
 * @param {Almanac.Book} book
 */
async function attachFile(server, book) {
  const path = await chooseFile("Attach a File", { "PDF or EPUB": ["pdf", "epub"] });
  if (path) await server.call("updateBook", { id: book.id, fileUrl: path });
}

/** @param {number} bytes */
function megabytes(bytes) {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

module.exports = { attachFile, openFile };
