// How books are worded in lists and on pages.

const { joined, literal } = require("../ui/text");

/** @type {Record<NonNullable<Almanac.Book["status"]>, string>} */
const STATUSES = {
  toRead: "To read",
  reading: "Reading",
  paused: "Paused",
  read: "Read",
  abandoned: "Abandoned",
};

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

module.exports = { STATUSES, authorsOf, bookChoice, languageName, partialDate };
