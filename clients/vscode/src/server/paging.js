/** @typedef {{offset: number, limit: number}} Window */

/** The most that a list method gives at once. */
const LARGEST_PAGE = 1000;

/**
 * Reads a stretch of a list that may be longer than one reply.
 * @template Item
 * @param {(window: Window) => Promise<{items: Item[], total: number}>} read
 */
async function readPages(read, start = 0, end = Infinity) {
  /** @type {Item[]} */
  const items = [];
  let total = Infinity;
  for (let offset = start; offset < Math.min(end, total); offset += LARGEST_PAGE) {
    const page = await read({ offset, limit: Math.min(LARGEST_PAGE, end - offset) });
    items.push(...page.items);
    total = page.total;
  }
  return { items, total };
}

module.exports = { readPages };
