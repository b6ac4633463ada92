// The server's sections as shelves: what each is called, and the filter that gives its books.

const { STATUSES } = require("../books/labels");

/**
 * @typedef {object} Shelf
 * @property {string} id
 * @property {string} label
 * @property {string} icon
 * @property {Almanac.BookFilterInput} filter
 * @property {number} [total]
 */

/** @type {Shelf} */
const ALL_BOOKS = { id: "all", label: "All books", icon: "library", filter: {} };
/** @type {Shelf} */
const LENT = { id: "lent", label: "Lent", icon: "person", filter: { lent: true } };

/** @type {Record<Almanac.ReadingStatus, string>} */
const STATUS_ICONS = {
  toRead: "bookmark",
  reading: "book",
  paused: "debug-pause",
  read: "pass",
  abandoned: "circle-slash",
};

/**
 * @param {import("../server/server").Server} server
 * @param {"tag" | "status" | "series" | "saved"} groupBy
 * @param {import("vscode").CancellationToken} [token]
 */
async function listShelves(server, groupBy, token) {
  const { sections } = await server.read("listSections", { groupBy }, { token });
  return sections.map((section) => shelfOf(section, groupBy));
}

/**
 * @param {{kind: Almanac.Section["kind"], name: string, total?: number}} section
 * @param {"tag" | "status" | "series" | "saved"} groupBy
 * @returns {Shelf}
 */
function shelfOf({ kind, name, total }, groupBy) {
  const shelf = { id: `${kind}:${encodeURIComponent(name)}`, label: name, total };
  switch (kind) {
    case "favorites":
      return { ...shelf, label: "Favourites", icon: "star-full", filter: { favorite: true } };
    case "tag":
      return { ...shelf, icon: "tag", filter: { tag: name } };
    case "saved":
      return { ...shelf, icon: "search", filter: { saved: name } };
    case "series":
      return { ...shelf, icon: "layers", filter: { series: name } };
    case "status": {
      const status = /** @type {Almanac.ReadingStatus} */ (name);
      return { ...shelf, label: STATUSES[status], icon: STATUS_ICONS[status], filter: { status } };
    }
    default: {
      /** @type {Almanac.BookFilterInput} */
      const filter =
        groupBy === "tag"
          ? { untagged: true }
          : { missing: [groupBy === "series" ? groupBy : "status"] };
      return { ...shelf, icon: "inbox", filter };
    }
  }
}

/**
 * The shelf of one tag or series.
 * @param {"tag" | "series"} kind
 * @param {string} name
 */
function namedShelf(kind, name) {
  return shelfOf({ kind, name }, kind);
}

module.exports = { ALL_BOOKS, LENT, listShelves, namedShelf };
