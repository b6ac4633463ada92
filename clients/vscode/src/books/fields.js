// Each field of a book: its label, how it is typed, and how it is worded.

const { grouped, joined } = require("../ui/text");
const { partialDate } = require("./dates");
const {
  choice,
  date,
  flag,
  keepingTheRest,
  knownName,
  line,
  lines,
  list,
  map,
  number,
  record,
  text,
} = require("./inputs");
const { FORMATS, STATUSES, TYPES, editionText, fileName, languageName } = require("./labels");

/**
 * @template Value
 * @typedef {object} Field
 * @property {string} label
 * @property {import("./inputs").Input} [input] None for those that only a button sets.
 * @property {(value: NonNullable<Value>) => string} [show]
 */

/** @param {string[]} names */
const listed = (names) => names.join(", ");

/** @param {Record<string, string>} values */
const pairs = (values) =>
  Object.entries(values)
    .map(([name, value]) => `${name}: ${value}`)
    .join("\n");

/**
 * Its type makes `tsc` fail when the server gains a field that is not here.
 * @type {{[Name in Almanac.BookField]: Field<Almanac.Book[Name]>}}
 */
const FIELDS = {
  title: { label: "Title", input: line() },
  subtitle: { label: "Subtitle", input: line() },
  authors: { label: "Authors", input: lines("author"), show: listed },
  series: { label: "Series", input: knownName("series") },
  seriesIndex: { label: "Number in series", input: number("", "any") },
  contributors: {
    label: "Contributors",
    input: list(
      record({ name: ["Name", knownName("author")], role: ["Role", line("translator")] }),
    ),
    show: (people) => people.map(({ name, role }) => joined([name, role], ", ")).join("; "),
  },
  edition: { label: "Edition", input: line("2nd ed.") },
  publisher: { label: "Publisher", input: line() },
  publisherPlace: { label: "Place", input: line() },
  published: { label: "Published", input: date(), show: partialDate },
  pages: { label: "Pages", input: number(), show: grouped },
  language: { label: "Language", input: line("A code such as en or pt-BR"), show: languageName },
  isbn: { label: "ISBN", input: line() },
  citationKey: { label: "Citation key", input: line() },
  subjects: { label: "Subjects", input: lines(), show: (subjects) => subjects.join("; ") },
  coverUrl: { label: "Cover", input: line("A web address or a path") },
  fileUrl: { label: "File", input: line("A web address or a path") },
  files: { label: "Files", show: (files) => files.map(fileName).join("\n") },
  editions: {
    label: "Other editions",
    input: list(
      keepingTheRest(
        record({
          format: ["Format", choice({ "": "", ...FORMATS })],
          publisher: ["Publisher", line()],
          published: ["Published", date()],
          pages: ["Pages", number()],
          isbn: ["ISBN", line()],
        }),
      ),
    ),
    show: (editions) => editions.map(editionText).join("\n"),
  },
  format: {
    label: "Format",
    input: choice({ "": "Unknown", ...FORMATS }),
    show: (one) => FORMATS[one],
  },
  type: {
    label: "Type",
    input: choice(TYPES),
    show: (type) => (type === "book" ? "" : TYPES[type]),
  },
  csl: { label: "Citation details", input: map(), show: pairs },
  bibEntry: { label: "BibTeX entry" },
  firstPublished: { label: "First published", input: number("A year; negative for BC") },
  owned: { label: "Owned", input: flag(), show: (isOwned) => (isOwned ? "Yes" : "") },
  shelfMark: { label: "Shelf mark", input: line() },
  identifiers: { label: "Identifiers", input: map(), show: pairs },
  extra: { label: "Extra fields", input: map(), show: pairs },
  importIds: { label: "Import ids", input: map(), show: pairs },
  description: { label: "Description", input: text() },
  review: { label: "Review", input: text() },
  tags: { label: "Tags", input: lines("tag"), show: listed },
  favorite: { label: "Favourite", show: (isFavorite) => (isFavorite ? "Yes" : "") },
  status: { label: "Status", show: (status) => STATUSES[status] },
  rating: {
    label: "Rating",
    input: number("0 to 5, such as 3.5", "any"),
    show: (stars) => `${stars} of 5`,
  },
  progress: {
    label: "Progress",
    input: record({
      page: ["Page", number()],
      percent: ["Percent", number("", "any")],
      filePage: ["Page of the file", number()],
    }),
    show: ({ page, percent, filePage }) =>
      joined([
        percent !== null && `${Math.round(percent)}%`,
        page !== null && `page ${grouped(page)}`,
        filePage !== null && `page ${grouped(filePage)} of the file`,
      ]),
  },
  readings: {
    label: "Reading dates",
    input: list(
      record({
        started: ["Started", date()],
        finished: ["Finished", date()],
        abandoned: ["Abandoned", flag()],
      }),
    ),
    show: (readings) =>
      readings.map((one) => readingText(one) + (one.abandoned ? " (abandoned)" : "")).join("\n"),
  },
  loan: {
    label: "Loan",
    input: record({ to: ["Lent to", line()], since: ["Since", date()] }),
    show: ({ to, since }) => joined([`Lent to ${to}`, since && partialDate(since)], " since "),
  },
};

const FIELD_NAMES = /** @type {Almanac.BookField[]} */ (Object.keys(FIELDS));

/** @param {Almanac.BookReading} reading */
function readingText({ started, finished }) {
  if (started && finished) return `${partialDate(started)} – ${partialDate(finished)}`;
  if (started) return `Started ${partialDate(started)}`;
  return finished ? `Finished ${partialDate(finished)}` : "No dates";
}

/**
 * A value in words, or "" for none.
 * @param {Almanac.BookField} name
 * @param {unknown} value
 */
function fieldText(name, value) {
  const { show = String } = /** @type {Field<unknown>} */ (FIELDS[name]);
  return value === null || value === undefined ? "" : show(value);
}

/** @param {Almanac.BookField} name */
function inputOf(name) {
  return FIELDS[name].input ?? line();
}

/**
 * @param {string} name As the server gives it, which may be no book's field.
 * @returns {name is Almanac.BookField}
 */
function isField(name) {
  return Object.hasOwn(FIELDS, name);
}

/** @param {string} name */
function fieldLabel(name) {
  return isField(name) ? FIELDS[name].label : name;
}

/**
 * "title", "reading dates" or "ISBN", for the middle of a sentence.
 * @param {string} name
 */
function fieldWord(name) {
  return fieldLabel(name).replace(/^.(?=[a-z])/, (letter) => letter.toLowerCase());
}

module.exports = { FIELD_NAMES, fieldLabel, fieldText, fieldWord, inputOf, isField };
