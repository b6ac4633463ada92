// Asking the services about books that are at hand.

const vscode = require("vscode");
const { inform, warn } = require("../ui/alerts");
const { withProgress } = require("../ui/dialogs");
const { counted, grouped, joined } = require("../ui/text");
const { offerUndo } = require("../ui/undo");
const { fieldWord } = require("./fields");

/** @typedef {import("../server/server").Server} Server */

const SCHEME = "almanac-reply";
/** @type {Map<string, string>} By the path of their address, while their tab is open. */
const replies = new Map();

/**
 * @param {Server} server
 * @param {number[]} ids
 */
async function completeBooks(server, ids) {
  const { count, notFound, failed, books, problems, attributions, change } = await withProgress(
    "Filling in what is missing",
    (options) => server.call("completeBooks", { where: { ids } }, options),
  );
  const credits = attributions.map(({ text }) => `${text}.`);
  if (ids.length > 1) {
    const sentences = [
      `Filled in ${grouped(count)} of ${counted(ids.length, "book")}.`,
      notFound > 0 && `Not found: ${grouped(notFound)}.`,
      failed > 0 && `Failed: ${grouped(failed)}. The log has the reasons.`,
    ];
    for (const { title, reason } of problems) server.log.appendLine(`${title}: ${reason}`);
    offerUndo(server, joined([...sentences, ...credits], " "), change);
  } else if (count > 0) {
    const fields = books[0].fields.map(fieldWord).join(", ");
    offerUndo(server, joined([`Filled in: ${fields}.`, ...credits], " "), change);
  } else if (failed > 0) {
    warn(problems[0]?.reason ?? "The lookup failed.");
  } else {
    inform(notFound > 0 ? "No service knows this book." : "The services have nothing to add.");
  }
}

/**
 * Opens what the service sent, as it sent it, in a read-only tab.
 * @param {Server} server
 * @param {Almanac.BookInfo} book
 */
async function showRawReply(server, { title, isbn, identifiers: { doi } }) {
  if (!isbn && !doi) return inform(`"${title}" has no ISBN or DOI to look up.`);
  const { raw, source, fetchedAt } = await withProgress(`Looking up ${isbn ?? doi}`, (options) =>
    isbn
      ? server.read("lookupISBN", { isbn, raw: true }, options)
      : server.read("lookupDOI", { doi, raw: true }, options),
  );
  if (raw === null) return inform("The service's reply was not kept.");
  const name = `${source}-${(isbn ?? doi).replace(/\W/g, "-")}`;
  const path = `/${fetchedAt}/${name}.${raw.trimStart().startsWith("<") ? "xml" : "json"}`;
  replies.set(path, raw);
  await vscode.commands.executeCommand("vscode.open", vscode.Uri.from({ scheme: SCHEME, path }));
}

function registerRawReplies() {
  return vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: ({ path }) =>
        replies.get(path) ?? "Run Show Raw Reply again to see this.",
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri, isClosed }) => {
      if (uri.scheme === SCHEME && isClosed) replies.delete(uri.path);
    }),
  );
}

module.exports = { completeBooks, registerRawReplies, showRawReply };
