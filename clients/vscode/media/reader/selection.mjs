// The selected words as a place in the book, and choosing them with keys.

import { boundsIn, countOf } from "./textIndex.mjs";

/** @typedef {import("./view.mjs").View} View */

/**
 * What is selected of each page, in order.
 * @param {View} view
 */
export function selectedSpans(view) {
  const selection = document.getSelection();
  if (!selection || selection.isCollapsed) return [];
  const range = selection.getRangeAt(0);
  return [...view.shown]
    .filter(([, { element }]) => range.intersectsNode(element))
    .map(([page, { index }]) => {
      const offset = index.offsetAt(range.startContainer, range.startOffset);
      return { page, offset, length: index.offsetAt(range.endContainer, range.endOffset) - offset };
    })
    .filter(({ length }) => length > 0)
    .sort((a, b) => a.page - b.page);
}

/**
 * The words come from the server's text, which has joined those that a line's end had broken.
 * @param {View} view
 */
export function selectedText(view) {
  const parts = selectedSpans(view).map(({ page, offset, length }) => {
    const text = flowingText(view, page);
    const { from, to } = boundsIn(text, offset, offset + length);
    return text.slice(from, to);
  });
  return parts.join(" ");
}

/**
 * @param {View} view
 * @param {Spot} spot
 */
export function select(view, spot) {
  const range = view.shown.get(spot.page)?.index.range(spot);
  if (!range) return;
  document.getSelection()?.removeAllRanges();
  document.getSelection()?.addRange(range);
  const { top, bottom } = range.getBoundingClientRect();
  const below = bottom - view.y - view.element.clientHeight;
  if (below > 0) view.element.scrollTop += below + 40;
  else if (bottom < view.y) view.element.scrollTop += top - view.y - 40;
}

/**
 * Selects the next or the last word or sentence, or moves the selection's end by one.
 * @param {View} view
 * @param {"word" | "sentence"} unit
 * @param {number} by
 * @param {boolean} isExtending
 */
export function moveSelection(view, unit, by, isExtending) {
  const { page, offset, length } = selectedSpans(view).at(0) ?? { ...view.spot, length: 0 };
  const end = offset + length;
  const units = unitsOf(flowingText(view, page), unit);
  const ahead = units.find((one) => one.offset + one.length > end);
  const behind = units.filter((one) => one.offset + one.length < end).at(-1);
  const last = units.filter((one) => one.offset < offset).at(-1);
  const reached = by > 0 ? ahead : isExtending ? behind : last;
  if (!reached) return;
  const extent = reached.offset + reached.length - offset;
  if (!isExtending) select(view, { page, ...reached });
  else if (extent > 0) select(view, { page, offset, length: extent });
}

/**
 * A PDF's lines end where the paper does.
 * @param {View} view
 * @param {number} page
 */
function flowingText(view, page) {
  const { text = "", words } = view.shown.get(page)?.data ?? {};
  return words ? text.replace(/(?<!\n)\n(?!\n)/g, " ") : text;
}

/**
 * A word takes the punctuation that touches its end.
 * @param {string} text
 * @param {"word" | "sentence"} granularity
 */
function unitsOf(text, granularity) {
  /** @type {{offset: number, length: number}[]} */
  const units = [];
  let [offset, isTouching] = [0, false];
  for (const { segment, isWordLike } of new Intl.Segmenter([], { granularity }).segment(text)) {
    const length = countOf(segment);
    if (isWordLike === false && isTouching) units[units.length - 1].length += length;
    else if (length > 0) units.push({ offset, length });
    [offset, isTouching] = [offset + length, length > 0];
  }
  return units;
}
