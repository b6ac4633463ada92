// The Library page, all but its rows: media/library.mjs asks for those as they come into view.

const { emptyHtml, iconButton, iconHtml, optionsHtml } = require("../ui/controls");
const { html } = require("../ui/html");
const { counted, grouped } = require("../ui/text");
const { FILTERS, SCOPES, SORTS } = require("./query");

/**
 * @typedef {import("./libraryPage").Listing} Listing
 * @typedef {import("./shelfGroups").ShelfGroup} ShelfGroup
 * @typedef {import("./query").Query} Query
 */

/** By class in a row, each with its heading and the sort that it stands for. */
const COLUMNS = [
  ["name", "Title", "title"],
  ["author", "Author", "author"],
  ["series", "Series", "series"],
  ["published", "Year", "published"],
  ["pages", "Pages", "pages"],
  ["status", "Status"],
  ["rating", "Rating", "rating"],
];

const PAGES = Object.entries({
  showYear: "A year of reading",
  findDuplicates: "Duplicates",
  showRemoved: "Removed books",
  showHistory: "History",
  showSync: "Sync",
});

/**
 * @param {Query} query As the controls have it, which may be ahead of the listing.
 * @param {Listing} listing
 * @param {ShelfGroup[]} groups
 * @param {boolean} isIndexing
 */
function libraryHtml(query, listing, groups, isIndexing) {
  const { total, layout, key, version } = listing;
  const { label, filter } = listing.query.shelf;
  return html`
    <section class="books" data-layout="${layout}">
      <header>
        <h1 dir="auto">${label}</h1>
        <p id="count" class="quiet" role="status">
          ${counted(total, layout === "hits" ? "result" : "book")}
        </p>
        <button class="link" data-action="rename" ${!filter.tag && !filter.series && "hidden"}>
          Rename…
        </button>
        <button class="primary" data-action="command" data-name="addBook">Add a Book…</button>
      </header>
      ${toolbarHtml(query)} ${filtersHtml(query)} ${remarksHtml(listing, isIndexing)}
      <div class="columns" ${(layout !== "table" || total === 0) && "hidden"}>
        <span></span><span></span>${COLUMNS.map((column) => columnHtml(column, query))}
      </div>
      <div ${(total > 0 || listing.error) && "hidden"}>${nothingHtml(listing.query, groups)}</div>
      <div id="list" role="listbox" aria-label="Books" aria-multiselectable="true" tabindex="0"
        data-scripted data-key="${key}" data-version="${version}" data-total="${total}"
        data-layout="${layout}"></div>
      ${selectionHtml()}
    </section>
    <nav class="shelves places" aria-label="Shelves">
      ${groups.map((group) => groupHtml(group, query))}
      <div id="pages">
        <h2>More</h2>
        <ul>${PAGES.map(([name, title]) => html`<li>${commandHtml(name, title)}</li>`)}</ul>
      </div>
    </nav>`;
}

/**
 * @param {string} name
 * @param {string} label
 */
function commandHtml(name, label) {
  return html`<button data-action="command" data-name="${name}">${label}</button>`;
}

/** @param {Query} query */
function toolbarHtml({ text, scope, sort, descending, layout }) {
  const isSearch = text.trim() !== "";
  const layoutButton = (/** @type {Query["layout"]} */ name, /** @type {string} */ label) =>
    iconButton(
      name,
      label,
      html`data-action="layout" data-value="${name}" aria-pressed="${String(name === layout)}"`,
    );
  return html`<div class="toolbar">
    <input id="search" type="search" data-action="search" data-focus value="${text}" dir="auto"
      aria-label="Search" placeholder="Search books, notes and inside files">
    <select data-action="scope" aria-label="Search in" ${!isSearch && "hidden"}>
      ${optionsHtml(SCOPES, scope)}
    </select>
    <span class="order" ${isSearch && "hidden"}>
      <select data-action="sort" aria-label="Sort by">${optionsHtml(SORTS, sort)}</select>
      ${iconButton(
        descending ? "down" : "up",
        "Reverse the order",
        html`data-action="reverse" aria-pressed="${String(descending)}"`,
      )}
      ${layoutButton("grid", "Covers")} ${layoutButton("table", "Table")}
    </span>
  </div>`;
}

/** @param {Query} query */
function filtersHtml({ filters }) {
  const entries = Object.entries(FILTERS);
  const controls = entries.map(([name, { label, hint, suggest, options }]) => {
    const attributes = html`data-action="filter" data-name="${name}" aria-label="${label}"`;
    const choices = options && optionsHtml({ "": "Any", ...options }, filters[name]);
    const control = choices
      ? html`<select ${attributes}>${choices}</select>`
      : html`<input ${attributes} value="${filters[name]}" placeholder="${hint}"
          data-suggest="${suggest}">`;
    return html`<label><span>${label}</span>${control}</label>`;
  });
  const chips = entries
    .filter(([name]) => filters[name])
    .map(([name, { label, options }]) => {
      const words = `${label}: ${options?.[filters[name]] ?? filters[name]}`;
      return html`<button class="chip" data-action="filter" data-name="${name}" data-value=""
        aria-label="Remove the filter ${words}">${words} ×</button>`;
    });
  return html`<div class="filtering">
    <details id="filters"><summary>Filters</summary><div class="filters">${controls}</div></details>
    <div class="buttons">${chips}</div>
  </div>`;
}

/**
 * @param {Listing} listing
 * @param {boolean} isIndexing
 */
function remarksHtml({ error, correctedQuery, unindexed = 0 }, isIndexing) {
  const files = counted(unindexed, "file");
  const why = html`<button class="link" data-action="command"
    data-name="indexFiles">Why?</button>`;
  return html`
    <p class="error" role="alert">${error}</p>
    <p class="remark quiet" role="status">${
      correctedQuery && html`Showing results for “${correctedQuery}”. `
    }${
      unindexed > 0 && (isIndexing ? `Indexing ${files}…` : html`${files} not searched. ${why}`)
    }</p>`;
}

/**
 * @param {string[]} column
 * @param {Query} query
 */
function columnHtml([name, heading, sort], query) {
  if (!sort) return html`<span class="${name}">${heading}</span>`;
  const arrow = sort === query.sort && iconHtml(query.descending ? "down" : "up");
  return html`<button class="${name}" data-action="sortColumn" data-value="${sort}"
    aria-label="Sort by ${heading}">${heading}${arrow}</button>`;
}

/**
 * @param {Query} query
 * @param {ShelfGroup[]} groups
 */
function nothingHtml({ text }, groups) {
  if (groups[0]?.shelves[0].total === 0) {
    return emptyHtml(
      "Your library is empty",
      html`<div class="buttons">
        ${commandHtml("importBooks", "Import a File…")}
        ${commandHtml("importFolder", "Import a Folder of PDFs and EPUBs…")}
        ${commandHtml("addByHand", "Add a Book by Hand")}
      </div>`,
    );
  }
  const button = html`<button data-action="showAll">Show All Books</button>`;
  return emptyHtml(text.trim() ? "Nothing was found" : "No book is here", button);
}

/** The script knows what is selected, and adds it to these actions. */
function selectionHtml() {
  const buttons = Object.entries({
    setStatus: "Status…",
    addTag: "Add Tag…",
    more: "More…",
    remove: "Remove",
  }).map(([name, label]) => html`<button data-bulk="${name}">${label}</button>`);
  return html`<div class="selection buttons" role="group" aria-label="Selected books">
    <strong id="selected" role="status" data-scripted></strong>
    ${buttons}
    <button class="link" data-select="all">Select All</button>
    <button class="link" data-select="none">Clear</button>
  </div>`;
}

/**
 * @param {ShelfGroup} group
 * @param {Query} query
 */
function groupHtml({ heading, shelves, more }, query) {
  const items = shelves.map(
    ({ id, label, total = 0 }) => html`<li id="shelf-${id}">
      <button data-action="shelf" data-id="${id}" title="${label}"
        aria-current="${String(id === query.shelf.id)}">
        <span dir="auto">${label}</span> <span class="total">${grouped(total)}</span>
      </button>
    </li>`,
  );
  return html`<div ${shelves.length === 0 && "hidden"}>
    ${heading && html`<h2>${heading}</h2>`}
    <ul>${items}</ul>
    ${more && html`<button class="link" data-action="pickShelf" data-kind="${more}">
      All ${heading}…</button>`}
  </div>`;
}

module.exports = { libraryHtml };
