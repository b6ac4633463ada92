// The shelves that the Library page lists.

const { ALL_BOOKS, LENT, listShelves } = require("./shelves");

/**
 * @typedef {import("./shelves").Shelf} Shelf
 * @typedef {{heading: string, shelves: Shelf[], more?: "tag" | "series"}} ShelfGroup
 */

/** Of more tags or series than this, the largest are listed and the rest are searched for. */
const MOST_SHELVES = 15;

/**
 * @param {import("../server/server").Server} server
 * @param {import("vscode").CancellationToken} token
 * @returns {Promise<ShelfGroup[]>}
 */
async function readShelfGroups(server, token) {
  const counted = async (/** @type {Shelf} */ shelf) => {
    const { total } = await server.read("listBooks", { ...shelf.filter, limit: 0 }, { token });
    return { ...shelf, total };
  };
  const [all, lent, statuses, tags, series] = await Promise.all([
    counted(ALL_BOOKS),
    counted(LENT),
    listShelves(server, "status", token),
    listShelves(server, "tag", token),
    listShelves(server, "series", token),
  ]);
  const favorites = tags.filter(({ filter }) => filter.favorite);
  return [
    { heading: "", shelves: [all, ...favorites, ...(lent.total > 0 ? [lent] : [])] },
    { heading: "Saved searches", shelves: tags.filter(({ filter }) => filter.saved) },
    { heading: "Status", shelves: statuses },
    largest("Tags", "tag", tags),
    largest("Series", "series", series),
  ];
}

/**
 * @param {string} heading
 * @param {"tag" | "series"} kind
 * @param {Shelf[]} all
 * @returns {ShelfGroup}
 */
function largest(heading, kind, all) {
  const named = all.filter(({ filter }) => filter[kind]);
  const bySize = [...named].sort((a, b) => (b.total ?? 0) - (a.total ?? 0));
  const listed = new Set(bySize.slice(0, MOST_SHELVES));
  const shelves = all.filter((one) => listed.has(one) || (named.length > 0 && one.filter.untagged));
  return { heading, shelves, more: named.length > MOST_SHELVES ? kind : undefined };
}

module.exports = { readShelfGroups };
