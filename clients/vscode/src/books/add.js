const vscode = require("vscode");
const { isKind, warn } = require("../ui/alerts");
const { searchBox } = require("../ui/searchBox");
const { bookChoice } = require("./labels");

/** @typedef {import("../server/server").Server} Server */

const DOI = /\b10\.\d{4,}\/\S/;

/**
 * Finds a book online and shows it. Saving is left to the button on its page.
 * @param {Server} server
 * @param {import("./bookPage").BookPage} page
 * @param {string} text A search to go back to, if any.
 */
async function addBook(server, page, text) {
  const placeholder = "Type an ISBN, DOI, title or author, and press Enter";
  const found = await searchBox(
    { title: "Add a Book", placeholder, when: "onEnter", text },
    async (query, token) => {
      /** @param {Values} byHand */
      const offer = (byHand) => ({ "Add by Hand": () => addByHand(page, byHand) });
      const results = await find(server, query, token).catch((error) => {
        if (!isKind(error, "noMatch")) throw error;
        warn(error.message, offer(DOI.test(query) ? {} : { isbn: query }));
      });
      if (!results) return [];
      if (results.length === 0) warn(`No book was found for "${query}".`, offer({ title: query }));
      return results.map(({ book, savedId, credits }) => ({
        ...bookChoice(book, savedId !== null && "In your library"),
        value: { book, savedId, credits, query: results.length > 1 ? query : undefined },
      }));
    },
  );
  if (!found) return;
  const { book, savedId, credits, query } = found;
  await (savedId ? page.show(savedId) : page.showUnsaved({ found: { book, credits, query } }));
}

/**
 * @param {import("./bookPage").BookPage} page
 * @param {Values} byHand What has been typed so far.
 */
async function addByHand(page, byHand = {}) {
  await vscode.commands.executeCommand("workbench.action.closeQuickOpen");
  page.showUnsaved({ byHand });
}

/**
 * The server judges what is an ISBN, so that a mistyped one is called that and "1984" is a title.
 * @param {Server} server
 * @param {string} query
 * @param {import("vscode").CancellationToken} token
 * @returns {Promise<{book: Almanac.BookInfo, savedId: number | null, credits: Almanac.Attribution[]}[]>}
 */
async function find(server, query, token) {
  try {
    const found = await (DOI.test(query)
      ? server.read("lookupDOI", { doi: query }, { token })
      : server.read("lookupISBN", { isbn: query }, { token }));
    return [{ ...found, credits: found.attributions }];
  } catch (error) {
    const isWords =
      isKind(error, "invalidISBN") && (error.reason === "character" || error.reason === "length");
    if (!isWords) throw error;
  }
  const { results, attributions } = await server.read("searchBooks", { query }, { token });
  return results.map((result) => ({
    ...result,
    credits: attributions.map(({ text, url }) => ({ text, url: result.link ?? url })),
  }));
}

module.exports = { addBook, addByHand };
