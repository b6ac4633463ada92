// Saved quotes and found words, marked without touching the text's nodes.

/** @typedef {import("./view.mjs").View} View */

/**
 * @param {View} view
 * @param {Spot[]} found
 * @param {Spot | undefined} current
 */
export function drawMarks(view, found, current) {
  const quotes = [...view.shown].flatMap(
    ([page, { data }]) => data.quotes?.map((quote) => ({ page, ...quote })) ?? [],
  );
  const kinds = { quote: quotes, found, current: current ? [current] : [] };
  for (const [name, spots] of Object.entries(kinds)) {
    const ranges = spots.flatMap((spot) => view.shown.get(spot.page)?.index.range(spot) ?? []);
    CSS.highlights.set(name, new Highlight(...ranges));
  }
}

/**
 * The id of the note whose mark is at a point of the window.
 * @param {View} view
 * @param {{x: number, y: number}} point
 */
export function quoteAt(view, { x, y }) {
  const holds = (/** @type {DOMRect} */ { left, right, top, bottom }) =>
    left <= x && x <= right && top <= y && y <= bottom;
  for (const { data, index } of view.shown.values()) {
    const hit = data.quotes?.find((one) =>
      [...(index.range(one)?.getClientRects() ?? [])].some(holds),
    );
    if (hit) return hit.noteId;
  }
  return undefined;
}
