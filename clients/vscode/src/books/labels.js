// How books are worded in lists and on pages.

const { basename } = require("node:path");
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

/** @type {Record<NonNullable<Almanac.Book["format"]>, string>} */
const FORMATS = {
  hardcover: "Hardcover",
  paperback: "Paperback",
  ebook: "E-book",
  audiobook: "Audiobook",
};

/** @type {Record<Almanac.ItemType, string>} The common ones first. */
const TYPES = {
  book: "Book",
  chapter: "Chapter",
  "article-journal": "Journal article",
  "paper-conference": "Conference paper",
  article: "Preprint",
  thesis: "Thesis",
  report: "Report",
  webpage: "Web page",
  "article-magazine": "Magazine article",
  "article-newspaper": "Newspaper article",
  "post-weblog": "Blog post",
  bill: "Bill",
  "review-book": "Book review",
  broadcast: "Broadcast",
  classic: "Classical work",
  collection: "Collection",
  dataset: "Dataset",
  "entry-dictionary": "Dictionary entry",
  document: "Document",
  "entry-encyclopedia": "Encyclopedia entry",
  entry: "Entry",
  event: "Event",
  figure: "Figure",
  motion_picture: "Film",
  graphic: "Graphic",
  hearing: "Hearing",
  interview: "Interview",
  legal_case: "Legal case",
  legislation: "Legislation",
  personal_communication: "Letter",
  manuscript: "Manuscript",
  map: "Map",
  musical_score: "Musical score",
  pamphlet: "Pamphlet",
  patent: "Patent",
  performance: "Performance",
  periodical: "Periodical",
  post: "Post",
  song: "Recording",
  regulation: "Regulation",
  review: "Review",
  software: "Software",
  speech: "Speech",
  standard: "Standard",
  treaty: "Treaty",
};

/** @param {Almanac.BookEdition} edition */
function editionText({ format, edition, publisher, published, pages, isbn }) {
  const length = pages !== null && `${grouped(pages)} pages`;
  const facts = [
    format && FORMATS[format],
    edition,
    publisher,
    published?.slice(0, 4),
    length,
    isbn,
  ];
  return joined(facts) || "An edition";
}

/** @param {Almanac.BookFile} file */
function fileName({ url }) {
  return basename(url) || url;
}

/**
 * A link whose kind is not known yet may well be a PDF or an EPUB.
 * @param {Almanac.Book} book
 */
function readableFiles({ files }) {
  return files.filter(({ mimeType }) => !mimeType || /^application\/(pdf|epub)/.test(mimeType));
}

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
function pageToOpen({ filePage, page }, book, isPdf = !isEpub(book)) {
  return (book.fileUrl && (filePage || (isPdf && page))) || undefined;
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

/** @param {string} tag A BCP 47 tag. */
function languageName(tag) {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(tag) ?? tag;
  } catch {
    return tag;
  }
}

module.exports = {
  FORMATS,
  NOTE_KINDS,
  STATUSES,
  TYPES,
  authorsOf,
  bookChoice,
  editionText,
  fileName,
  isEpub,
  languageName,
  notePlace,
  noteSummary,
  pageToOpen,
  readableFiles,
};
