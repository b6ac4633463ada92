// A search hit: how it is worded, and where it opens.

const { NOTE_KINDS, notePlace, pageToOpen } = require("../books/labels");
const { runCommand } = require("../ui/alerts");
const { grouped, joined } = require("../ui/text");

/** @typedef {import("./query").Item} Item */

const HIT_ICONS = { book: "book", note: "note", passage: "file-pdf" };

/**
 * "Quote · page 83", or nothing for a book.
 * @param {Item} item
 */
function hitPlace({ kind, note, page }) {
  if (note) return joined([NOTE_KINDS[note.kind], notePlace(note)]);
  return kind === "passage" && page ? `Page ${grouped(page)} of the file` : "";
}

/**
 * The snippet in pieces, of which every second one is a match.
 * @param {Item} item
 */
function snippetPieces({ snippet = "", matches = [] }) {
  // The server counts Unicode scalars, where a string counts UTF-16 units.
  const scalars = [...snippet];
  const cuts = [0, ...matches.flatMap(({ start, end }) => [start, end])];
  return cuts.map((cut, index) => scalars.slice(cut, cuts[index + 1]).join(""));
}

/**
 * @param {Item} item
 * @returns {Values} For `openTarget`.
 */
function targetOf(item) {
  const { book, note, kind } = item;
  const page = note ? pageToOpen(note, book) : kind === "passage" && item.page;
  const words = snippetPieces(item).filter((_, index) => index % 2 === 1);
  const place = { page: page ? String(page) : "", file: item.file ?? "" };
  return { id: String(book.id), ...place, words: words.join("\n") };
}

/**
 * In the reader if it has a page there, and otherwise on its book's page.
 * @param {Values} target
 */
function openTarget({ id, page, file, words }) {
  if (!page) return runCommand("showBook", { id: Number(id) });
  const place = { page: Number(page), file: file || undefined };
  return runCommand("read", { id: Number(id), ...place, words: words.split("\n") });
}

module.exports = { HIT_ICONS, hitPlace, openTarget, snippetPieces, targetOf };
