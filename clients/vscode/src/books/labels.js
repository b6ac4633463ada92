// How books are worded in lists and on pages.

const { grouped, joined, literal } = require("../ui/text");

/** @type {Record<NonNullable<Almanac.Book["status"]>, string>} */
const STATUSES = {
  toRead: "To read",
  reading: "Reading",
  paused: "Paused",
  read: "Read",
  abandoned: "Abandoned",
};

/** @type {Record<Almanac.Note["kind"], string>} */
const NOTE_KINDS = { note: "Note", quote: "Quote", bookmark: "Bookmark" };

/** @param {Almanac.BookInfo} book */
function isEpub({ fileUrl }) {
  return /\.epub$/i.test(fileUrl ?? "");
}

/** @param {Almanac.Note} note */
function notePlace({ page, location, filePage }) {
  if (page !== null) return `page ${grouped(page)}`;
  return location ?? (filePage === null ? "" : `page ${grouped(filePage)} of the file`);
}

/** @param {Almanac.Note} note */
function noteSummary(note) {
  return note.text ?? joined([NOTE_KINDS[note.kind], notePlace(note)], ", ");
}

/**
 * Where the reader opens for a note. A printed page is near enough in a PDF, but is no guide to an
 * EPUB's sections.
 * @param {Almanac.Note} note
 * @param {Almanac.BookInfo} book
 */
function pageToOpen({ filePage, page }, book) {
  return (book.fileUrl && (filePage || (!isEpub(book) && page))) || undefined;
}

/** @param {Almanac.BookInfo} book */
function authorsOf(book) {
  return book.authors.join(", ");
}

/**
 * A row of a search box.
 * @param {Almanac.BookInfo} book
 * @param {string | false} remark
 */
function bookChoice(book, remark) {
  return {
    label: literal(book.title),
    description: literal(authorsOf(book)),
    detail: literal(joined([remark, book.publisher, book.published?.slice(0, 4), book.isbn])),
  };
}

/**
 * "2009", "March 2009" or "March 14, 2009": as much as is known.
 * @param {string} date
 */
function partialDate(date) {
  const [year, month, day] = date.split("-");
  if (!month) return year;
  return new Date(date).toLocaleDateString("en", {
    timeZone: "UTC",
    year: "numeric",
    month: "long",
    day: day ? "numeric" : undefined,
  });
}

/** @param {string} tag A BCP 47 tag. */
function languageName(tag) {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(tag) ?? tag;
  } catch {
    return tag;
  }
}

module.exports = {
  NOTE_KINDS,
  STATUSES,
  authorsOf,
  bookChoice,
  isEpub,
  languageName,
  notePlace,
  noteSummary,
  pageToOpen,
  partialDate,
};
