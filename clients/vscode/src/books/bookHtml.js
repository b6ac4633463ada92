const { iconHtml } = require("../ui/controls");
const { html } = require("../ui/html");
const { markdownHtml } = require("../ui/markdown");
const { editionsHtml, filesHtml } = require("./copiesHtml");
const { coverHtml } = require("./covers");
const { fieldLabel, fieldText } = require("./fields");
const { changesHtml } = require("./historyHtml");
const { STATUSES, isEpub } = require("./labels");
const { notesHtml } = require("./notesHtml");

/** @typedef {import("./fieldEditing").FieldEditors} FieldEditors */

/** @type {Almanac.BookField[]} */
const FACTS = [
  "type", "series", "seriesIndex", "contributors", "edition", "publisher", "publisherPlace",
  "published", "firstPublished", "format", "pages", "language", "isbn", "csl", "owned", "shelfMark",
];
/** @type {Almanac.BookField[]} */
const READING = ["progress", "readings", "loan"];
/** @type {Almanac.BookField[]} */
const DETAILS = [
  "citationKey", "subjects", "fileUrl", "coverUrl", "identifiers", "extra", "importIds",
];

/**
 * @param {import("./bookPage").Saved} saved
 * @param {FieldEditors} editors
 * @param {import("../ui/drafts").Drafts} drafts
 */
function bookHtml({ book, notes, history }, editors, drafts) {
  const description = html`<p class="prose" dir="auto">${book.description}</p>`;
  return html`
    <header>
      <div class="picture">
        ${coverHtml(book, book.id)}
        <button class="link" data-action="changeCover">Change Cover…</button>
      </div>
      <div class="about">
        ${namesHtml(book, editors)} ${ratingHtml(book, editors)} ${buttonsHtml(book)}
        ${tagsHtml(book)} ${factsHtml(FACTS, book, editors)}
        ${editors.additionsHtml(["authors", "description", "review"])}
        <details id="more-fields">
          <summary>More fields</summary>
          ${editors.additionsHtml(["subtitle", ...FACTS, "editions"])}
        </details>
      </div>
    </header>
    ${sectionHtml("About", "description", description, editors)}
    ${sectionHtml("Your review", "review", markdownHtml(book.review), editors)}
    ${readingHtml(book, editors)}
    ${notesHtml(book, notes, drafts)}
    ${filesHtml(book)} ${editionsHtml(book, editors)}
    <details id="details" ${DETAILS.some((name) => editors.isOpen(name)) && "open"}>
      <summary><h2>Details</h2></summary>
      ${factsHtml(DETAILS, book, editors)} ${editors.additionsHtml(DETAILS)}
      <div class="buttons services">
        <button data-action="showRawReply" ${!book.isbn && !book.identifiers.doi && "hidden"}>
          Show Raw Reply
        </button>
      </div>
    </details>
    <details id="history">
      <summary><h2>History</h2></summary>
      ${changesHtml(history.changes)}
      <button class="link" data-action="moreHistory"
        ${history.changes.length >= history.total && "hidden"}>Show Earlier Changes</button>
    </details>`;
}

/**
 * @param {Almanac.Book} book
 * @param {FieldEditors} editors
 */
function namesHtml(book, editors) {
  const authors = book.authors.map(
    (author, index) =>
      html`${index > 0 && ", "}<button class="link" data-action="showAuthor" data-name="${author}"
        title="Show this author's books">${author}</button>`,
  );
  const subtitle = html`<p class="subtitle" dir="auto">${book.subtitle}</p>`;
  return html`
    ${editors.html("title", html`<h1 dir="auto">${book.title}</h1>`)}
    <div>${editors.isShown("subtitle") && editors.html("subtitle", subtitle)}</div>
    <div>${
      editors.isShown("authors") &&
      editors.html("authors", html`<p class="authors" dir="auto">${authors}</p>`)
    }</div>`;
}

/**
 * Pressing the star of the present rating clears it.
 * @param {Almanac.Book} book
 * @param {FieldEditors} editors
 */
function ratingHtml({ rating }, editors) {
  const stars = [1, 2, 3, 4, 5].map((star) => {
    const halves = Math.min(2, Math.max(0, Math.round(2 * ((rating ?? 0) - star + 1))));
    return html`<button data-action="rate" data-stars="${star !== rating && star}"
      data-halves="${halves}" aria-label="Rate ${star} of 5"
      aria-pressed="${String(star === rating)}">${iconHtml("star")}${iconHtml("star")}</button>`;
  });
  return editors.html(
    "rating",
    html`<div class="stars" role="group" aria-label="Rating">
      ${stars}<span class="quiet">${fieldText("rating", rating)}</span>
    </div>`,
  );
}

/** @param {Almanac.Book} book */
function buttonsHtml(book) {
  const withFile = !book.fileUrl && "hidden";
  return html`<div class="buttons commands">
    <button class="primary" data-action="read" ${withFile}>
      ${book.progress?.filePage ? "Continue Reading" : "Read"}
    </button>
    <button data-action="toggleFavorite" aria-pressed="${String(book.favorite)}">
      <span class="star" aria-hidden="true">${book.favorite ? "★" : "☆"}</span> Favourite
    </button>
    <button data-action="setStatus" aria-haspopup="listbox">
      Status: ${book.status ? STATUSES[book.status] : "none"}
    </button>
    <button data-action="openFile" title="In another program or viewer" ${withFile}>
      Open ${isEpub(book) ? "EPUB" : "PDF"}
    </button>
    <button data-action="copyReference">Copy Reference</button>
    <button data-action="attachFile">Attach File…</button>
    <button data-action="complete">Fill In What Is Missing</button>
    <button data-action="removeBook">Remove</button>
  </div>`;
}

/** @param {Almanac.Book} book */
function tagsHtml({ tags }) {
  const items = tags.map(
    (tag) => html`<li>
      <span dir="auto">${tag}</span>
      <button data-action="removeTag" data-tag="${tag}"
        aria-label="Remove the tag ${tag}">×</button>
    </li>`,
  );
  return html`<div class="tags">
    <ul aria-label="Tags">${items}</ul>
    <button class="link" data-action="addTag">Add Tag…</button>
  </div>`;
}

/**
 * @param {Almanac.BookField[]} names
 * @param {Almanac.Book} book
 * @param {FieldEditors} editors
 */
function factsHtml(names, book, editors) {
  const copy = html`<button class="link" data-action="copyKey"
    aria-label="Copy the citation key">Copy</button>`;
  const rows = names
    .filter((name) => editors.isShown(name))
    .map((name) => {
      const text = html`<span class="value" dir="auto">${fieldText(name, book[name])}</span>`;
      return html`<div id="fact-${name}">
        <dt>${fieldLabel(name)}</dt>
        <dd>${editors.html(name, html`${text}${name === "citationKey" && copy}`)}</dd>
      </div>`;
    });
  return html`<dl>${rows}</dl>`;
}

/**
 * @param {string} heading
 * @param {Almanac.BookField} name
 * @param {import("../ui/html").Markup} value
 * @param {FieldEditors} editors
 */
function sectionHtml(heading, name, value, editors) {
  if (!editors.isShown(name)) return undefined;
  return html`<section id="${name}"><h2>${heading}</h2>${editors.html(name, value)}</section>`;
}

/**
 * @param {Almanac.Book} book
 * @param {FieldEditors} editors
 */
function readingHtml(book, editors) {
  const percent = book.progress?.percent ?? null;
  return html`<section id="reading">
    <h2>Reading</h2>
    <progress max="100" value="${percent}" aria-label="Share read" ${percent === null && "hidden"}>
    </progress>
    ${factsHtml(READING, book, editors)}
    <form id="log-${book.uid}" data-action="logReading" aria-label="Log reading">
      <div class="buttons">
        <input name="reached" type="number" min="0" step="any" required aria-label="Now at"
          placeholder="Now at">
        <select name="unit" aria-label="Unit">
          <option value="page">page</option><option value="percent">percent</option>
        </select>
        <button>Log Progress</button>
        <button type="button" data-action="finish">Finished Today</button>
      </div>
      <p class="error" role="alert"></p>
    </form>
    ${editors.additionsHtml(["readings", "loan"])}
  </section>`;
}

module.exports = { FACTS, bookHtml };
