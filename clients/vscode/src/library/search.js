const { authorsOf, bookChoice } = require("../books/labels");
const { searchBox } = require("../ui/searchBox");
const { joined, literal } = require("../ui/text");
const { HIT_ICONS, hitPlace, openTarget, targetOf } = require("./hits");
const { EVERYTHING, readItems } = require("./query");

/** @typedef {import("../server/server").Server} Server */

const MOST_CHOICES = 50;

/**
 * Searches the books as the user types.
 * @param {Server} server
 * @param {string} title
 */
function pickBook(server, title) {
  const placeholder = "Title, author, series, publisher, tag or ISBN";
  return searchBox({ title, placeholder, when: "asTyped" }, async (query, token) => {
    const { books } = await server.read("listBooks", query ? { query } : {}, { token });
    return books.map((book) => ({ ...bookChoice(book, book.citationKey), value: book }));
  });
}

/**
 * Searches books, notes and files as the user types, and opens what is chosen.
 * @param {Server} server
 * @param {import("./fileIndex").FileIndex} index
 */
async function searchLibrary(server, index) {
  index.update();
  const words = { title: "Search Library", placeholder: "Search books, notes and inside files" };
  const options = { ...words, onOutOfDate: index.onDidChange };
  const target = await searchBox({ ...options, when: "asTyped" }, async (text, token) => {
    const window = { offset: 0, limit: MOST_CHOICES };
    const { items } = await readItems(server, { ...EVERYTHING, text }, window, token);
    return items.map((item) => ({
      label: `$(${HIT_ICONS[item.kind ?? "book"]}) ${literal(item.book.title)}`,
      description: literal(joined([authorsOf(item.book), hitPlace(item)])),
      detail: item.snippet === item.book.title ? "" : literal(item.snippet ?? ""),
      value: targetOf(item),
    }));
  });
  if (target) await openTarget(target);
}

module.exports = { pickBook, searchLibrary };
