// The rows of the Library page, in each layout.

const { coverHtml } = require("../books/covers");
const { STATUSES, authorsOf } = require("../books/labels");
const { html } = require("../ui/html");
const { grouped, joined } = require("../ui/text");
const { hitPlace, snippetPieces, targetOf } = require("./hits");

/** @typedef {import("./query").Item} Item */

const LAYOUTS = { grid: cardHtml, table: lineHtml, hits: hitHtml };

/**
 * @param {Item} item
 * @param {keyof typeof LAYOUTS} layout
 * @returns {ListRow}
 */
function listRow(item, layout) {
  const tick = html`<span class="tick" title="Select" aria-hidden="true"></span>`;
  const body = html`${tick}${LAYOUTS[layout](item)}`;
  const { id, fileUrl } = item.book;
  return { id, hasFile: fileUrl !== null, html: body.source, target: targetOf(item) };
}

/** @param {Item} item */
function cardHtml({ book }) {
  const percent = book.status === "reading" ? (book.progress?.percent ?? null) : null;
  const state =
    percent === null
      ? html`<span>${book.status && STATUSES[book.status]}</span>`
      : html`<progress max="100" value="${percent}"></progress>${Math.round(percent)}%`;
  return html`${coverHtml(book, book.id)} ${titleHtml(book)} ${authorsHtml(book)}
    <span class="state quiet">${state}${ratingHtml(book)}</span>`;
}

/** @param {Item} item */
function lineHtml({ book }) {
  const series = book.series && joined([book.series, book.seriesIndex?.toString()], " #");
  return html`${coverHtml(book, book.id)} ${titleHtml(book)} ${authorsHtml(book)}
    <span class="series quiet" dir="auto" title="${series}">${series}</span>
    <span class="published quiet">${book.published?.slice(0, 4)}</span>
    <span class="pages quiet">${book.pages !== null && grouped(book.pages)}</span>
    <span class="status quiet">${book.status && STATUSES[book.status]}</span>
    ${ratingHtml(book)}`;
}

/** @param {Item} item */
function hitHtml(item) {
  const { book, snippet } = item;
  const marked = snippetPieces(item).map((piece, index) =>
    index % 2 === 1 ? html`<mark>${piece}</mark>` : piece,
  );
  const isTitle = item.kind === "book" && snippet === book.title;
  return html`${coverHtml(book, book.id)}
    <span class="found">
      <span class="heading">
        <span class="title" dir="auto">${isTitle ? marked : book.title}</span>
        ${!isTitle && authorsHtml(book)}
        <span class="place">${hitPlace(item)}</span>
      </span>
      ${isTitle ? authorsHtml(book) : html`<span class="snippet" dir="auto">${marked}</span>`}
    </span>`;
}

/** @param {Almanac.Book} book */
function titleHtml({ title, favorite }) {
  const star = html`<span class="favourite" role="img" aria-label="Favourite">★</span>`;
  return html`<span class="name">${favorite && star}<span class="title" dir="auto"
    title="${title}">${title}</span></span>`;
}

/** @param {Almanac.Book} book */
function authorsHtml(book) {
  const authors = authorsOf(book);
  return html`<span class="author quiet" dir="auto" title="${authors}">${authors}</span>`;
}

/** @param {Almanac.Book} book */
function ratingHtml({ rating }) {
  if (rating === null) return html`<span class="rating"></span>`;
  const halves = Math.round(2 * rating);
  const stars = `${"★".repeat(halves >> 1)}${halves % 2 ? "½" : ""}` || "0";
  return html`<span class="rating" role="img" aria-label="${rating} of 5 stars">${stars}</span>`;
}

module.exports = { listRow };
