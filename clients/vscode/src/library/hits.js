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
function hitPlace({ kind, note, page, label }) {
  if (note) return joined([NOTE_KINDS[note.kind], notePlace(note)]);
  if (kind !== "passage" || !page) return "";
  return label ? `Page ${label}` : `Page ${grouped(page)} of the file`;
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
  const [offset, length] = note ? [note.fileOffset, note.fileLength] : [item.offset, item.length];
  const values = Object.entries({
    id: book.id,
    page,
    file: note?.file ?? item.file,
    offset,
    length,
  });
  return Object.fromEntries(values.map(([name, value]) => [name, String(value || "")]));
}

/**
 * In the reader if it has a page there, and otherwise on its book's page.
 * @param {Values} target
 */
function openTarget({ id, page, file, offset, length }) {
  if (!page) return runCommand("showBook", { id: Number(id) });
  const spot = { page: Number(page), offset: Number(offset), length: Number(length) || undefined };
  return runCommand("read", { id: Number(id), file: file || undefined, ...spot });
}

module.exports = { HIT_ICONS, hitPlace, openTarget, snippetPieces, targetOf };
