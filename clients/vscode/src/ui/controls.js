// Small pieces of HTML that several pages use.

const { html } = require("./html");
const { grouped } = require("./text");

/** VS Code's icon font is not served to webviews. Each is a path in a square of 16. */
const ICONS = {
  edit: "M2.5 13.5l.7-3 7.8-7.8 2.3 2.3-7.8 7.8zM9.5 4.2l2.3 2.3",
  grid: "M2.5 2.5h4v4h-4zM9.5 2.5h4v4h-4zM2.5 9.5h4v4h-4zM9.5 9.5h4v4h-4z",
  table: "M2 3.5h12M2 8h12M2 12.5h12",
  up: "M8 13V3M4 7l4-4 4 4",
  down: "M8 3v10M4 9l4 4 4-4",
  previous: "M10 3L5 8l5 5",
  next: "M6 3l5 5-5 5",
  star: "M8 1.6l1.9 4.2 4.6.5-3.4 3.1.9 4.5L8 11.6l-4 2.3.9-4.5L1.5 6.3l4.6-.5z",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  panel: "M2 3h12v10H2zM6 3v10",
  bookmark: "M4 2.5h8v11l-4-3-4 3z",
};

/** @param {keyof typeof ICONS} name */
function iconHtml(name) {
  return html`<svg class="symbol" viewBox="0 0 16 16" aria-hidden="true">
    <path d="${ICONS[name]}" /></svg>`;
}

/**
 * @param {keyof typeof ICONS} icon
 * @param {string} label
 * @param {import("./html").Markup} attributes
 */
function iconButton(icon, label, attributes) {
  return html`<button type="button" class="tool" aria-label="${label}" title="${label}"
    ${attributes}>${iconHtml(icon)}</button>`;
}

/**
 * @param {Record<string, string> | [string, string][]} labels By value.
 * @param {string | null | undefined} chosen
 */
function optionsHtml(labels, chosen) {
  return (Array.isArray(labels) ? labels : Object.entries(labels)).map(
    ([value, label]) =>
      html`<option value="${value}" ${value === chosen && "selected"}>${label}</option>`,
  );
}

/**
 * Buttons for the action `turn`, which gets the new `offset`.
 * @param {number} offset
 * @param {number} size
 * @param {number} total
 */
function pagerHtml(offset, size, total) {
  const end = Math.min(offset + size, total);
  const to = (/** @type {number} */ start, /** @type {boolean} */ isPossible) =>
    html`data-action="turn" data-offset="${start}" ${!isPossible && "disabled"}`;
  return html`<nav class="pager" aria-label="Pages" ${total <= size && "hidden"}>
    ${iconButton("previous", "Previous page", to(offset - size, offset > 0))}
    <span>${grouped(offset + 1)}–${grouped(end)} of ${grouped(total)}</span>
    ${iconButton("next", "Next page", to(end, end < total))}
  </nav>`;
}

/**
 * @param {string} heading
 * @param {import("./html").Markup | string} advice
 */
function emptyHtml(heading, advice) {
  return html`<div class="empty"><h2>${heading}</h2><div class="quiet">${advice}</div></div>`;
}

module.exports = { emptyHtml, iconButton, iconHtml, optionsHtml, pagerHtml };
