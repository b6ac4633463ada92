// What the Library page asks for, as its controls hold it, and the requests that answer it.

const { typedDate } = require("../books/dates");
const { FIELD_NAMES, fieldLabel } = require("../books/fields");
const { FORMATS, STATUSES, TYPES } = require("../books/labels");
const { ALL_BOOKS } = require("./shelves");

/**
 * @typedef {object} Query
 * @property {string} text
 * @property {keyof typeof SCOPES} scope
 * @property {import("./shelves").Shelf} shelf
 * @property {Values} filters As typed, by the name of the server's filter.
 * @property {Almanac.Settings["sort"]} sort
 * @property {boolean} descending
 * @property {"grid" | "table"} layout
 *
 * @typedef {object} Filter
 * @property {string} label
 * @property {string} [hint]
 * @property {"author" | "tag"} [suggest]
 * @property {Record<string, string>} [options]
 * @property {(text: string) => unknown} [parse]
 *
 * @typedef {{book: Almanac.Book} & Partial<Almanac.SearchHit>} Item
 */

/** @type {Query} */
const EVERYTHING = {
  text: "",
  scope: "all",
  shelf: ALL_BOOKS,
  filters: {},
  sort: "title",
  descending: false,
  layout: "grid",
};

const SCOPES = { all: "Everywhere", books: "Books", notes: "Notes", files: "Inside files" };

/** @type {Record<Almanac.Settings["sort"], string>} */
const SORTS = {
  title: "Title",
  author: "Author",
  series: "Series",
  published: "Published",
  firstPublished: "First published",
  pages: "Pages",
  rating: "Rating",
  added: "Date added",
  finished: "Date finished",
  updated: "Date changed",
};

/** What is not a number goes as it was typed, for the server to refuse in its own words. */
const number = (/** @type {string} */ text) => (Number.isFinite(+text) ? +text : text);
const alone = (/** @type {string} */ text) => [text];
const yesOrNo = { options: { yes: "Yes", no: "No" }, parse: (text = "") => text === "yes" };
const date = { hint: "2009 or March 2009", parse: typedDate };

const NEVER_MISSING = ["title", "favorite", "citationKey", "type", "owned", "bibEntry"];

/** @type {{[Name in keyof Almanac.BookFilterInput]: Filter}} */
const FILTERS = {
  statuses: {
    label: "Status",
    options: { ...STATUSES, none: "No status" },
    parse: (status) => [status === "none" ? null : status],
  },
  favorite: { label: "Favourite", ...yesOrNo },
  author: { label: "Author", suggest: "author" },
  publisher: { label: "Publisher", hint: "The whole name" },
  allTags: { label: "With the tag", suggest: "tag", parse: alone },
  notTags: { label: "Without the tag", suggest: "tag", parse: alone },
  language: { label: "Language", hint: "en" },
  types: { label: "Type", options: TYPES, parse: alone },
  formats: { label: "Format", options: FORMATS, parse: alone },
  owned: { label: "Owned", ...yesOrNo },
  shelfMark: { label: "Shelf mark" },
  missing: {
    label: "Missing",
    options: Object.fromEntries(
      FIELD_NAMES.filter((name) => !NEVER_MISSING.includes(name)).map((name) => [
        name,
        fieldLabel(name),
      ]),
    ),
    parse: alone,
  },
  minRating: { label: "Stars from", parse: number },
  maxRating: { label: "Stars to", parse: number },
  minPages: { label: "Pages from", parse: number },
  maxPages: { label: "Pages to", parse: number },
  publishedFrom: { label: "Published from", ...date },
  publishedTo: { label: "Published to", ...date },
  firstPublishedFrom: { label: "First published from", hint: "A year", parse: number },
  firstPublishedTo: { label: "First published to", hint: "A year", parse: number },
  finishedFrom: { label: "Finished from", ...date },
  finishedTo: { label: "Finished to", ...date },
  addedFrom: { label: "Added from", ...date },
  addedTo: { label: "Added to", ...date },
};

/** @type {Almanac.BookKey[]} What a row shows. A description would be most of each reply. */
const ROW_KEYS = [
  "title", "authors", "series", "seriesIndex", "published", "pages", "status", "rating", "favorite",
  "progress", "coverUrl", "isbn", "fileUrl",
];

/**
 * @param {Query} query
 * @returns {Almanac.BookFilterInput}
 */
function whereOf({ shelf, filters }) {
  const entries = Object.entries(FILTERS)
    .filter(([name]) => filters[name]?.trim())
    .map(([name, { parse = String }]) => [name, parse(filters[name].trim())]);
  return { ...Object.fromEntries(entries), ...shelf.filter };
}

/**
 * Search hits if the query has text, and otherwise books.
 * @param {import("../server/server").Server} server
 * @param {Query} query
 * @param {import("../server/paging").Window & {select?: Almanac.BookKey[]}} window
 * @param {import("vscode").CancellationToken} [token]
 * @returns {Promise<{
 *   items: Item[], total: number, correctedQuery?: string | null, unindexed?: number
 * }>}
 */
async function readItems(server, query, window, token) {
  const [where, page] = [whereOf(query), { select: ROW_KEYS, ...window }];
  if (query.text.trim()) {
    /** @type {("books" | "notes" | "files")[]} */
    const scope = query.scope === "all" ? ["books", "notes", "files"] : [query.scope];
    const params = { query: query.text, scope, where, ...page };
    const { hits, ...rest } = await server.read("searchLibrary", params, { token });
    return { items: hits, ...rest };
  }
  const order = { sort: query.sort, descending: query.descending, favoritesFirst: false };
  const params = { ...where, ...order, ...page };
  const { books, total } = await server.read("listBooks", params, { token });
  return { items: books.map((book) => ({ book })), total };
}

module.exports = { EVERYTHING, FILTERS, SCOPES, SORTS, readItems };
