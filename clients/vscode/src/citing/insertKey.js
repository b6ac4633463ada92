const vscode = require("vscode");
const { pickBook } = require("../library/search");
const { warn } = require("../ui/alerts");

/**
 * @param {import("../server/server").Server} server
 * @param {Almanac.Book} [named] The user picks a book unless one is named.
 */
async function insertCitation(server, named) {
  const editor = vscode.window.activeTextEditor;
  if (!editor) return warn("Put the cursor in a text file, and then insert the citation key.");
  const book = named ?? (await pickBook(server, "Insert Citation Key"));
  if (!book) return;
  // Unlike an edit, a snippet leaves every cursor after the key with nothing selected.
  await editor.insertSnippet(new vscode.SnippetString().appendText(book.citationKey));
}

module.exports = { insertCitation };
