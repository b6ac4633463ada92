// The pages of a book that is not saved yet.

const { html } = require("../ui/html");
const { FACTS } = require("./bookHtml");
const { coverHtml } = require("./covers");
const { fieldLabel, fieldText, inputOf } = require("./fields");
const { authorsOf } = require("./labels");

/** @type {Almanac.BookField[]} The rest can be added on the book's page. */
const BY_HAND = [
  "title", "subtitle", "authors", "publisher", "published", "pages", "language", "isbn", "series",
  "seriesIndex", "tags", "description",
];

/** @param {import("./bookPage").Found} found */
function previewHtml({ book, credits, query }) {
  const values = /** @type {Record<string, unknown>} */ (book);
  const facts = FACTS.map((name) => {
    const text = fieldText(name, values[name]);
    return text && html`<div><dt>${fieldLabel(name)}</dt><dd>${text}</dd></div>`;
  });
  return html`
    <header>
      <div class="picture">${coverHtml(book, book.coverUrl ? "" : undefined)}</div>
      <div class="about">
        <h1 dir="auto">${book.title}</h1>
        <p class="subtitle" dir="auto">${book.subtitle}</p>
        <p class="authors" dir="auto">${authorsOf(book)}</p>
        <div class="buttons commands">
          <button class="primary" data-action="add" data-focus>Add to Library</button>
          <button data-action="searchAgain">${query ? "Back to Results" : "Search Again"}</button>
          <button data-action="showRawReply" ${!book.isbn && !book.identifiers.doi && "hidden"}>
            Show Raw Reply
          </button>
        </div>
        <dl>${facts}</dl>
      </div>
    </header>
    <section ${!book.description && "hidden"}>
      <h2>About</h2>
      <p class="prose" dir="auto">${book.description}</p>
    </section>
    <footer>${credits.map(({ text, url }) => html`<a href="${url}">${text}</a>`)}</footer>`;
}

/** @param {Values} texts To start with. */
function byHandHtml(texts) {
  const rows = BY_HAND.map((name) => {
    const input = inputOf(name).html(name, texts, fieldLabel(name), name === "title");
    return html`<label><span>${fieldLabel(name)}</span>${input}</label>`;
  });
  return html`
    <h1>New book</h1>
    <p class="quiet">Only the title is needed. Its page has the other fields.</p>
    <form id="new-book" class="by-hand" data-action="add" aria-label="New book">
      ${rows}
      <label class="check">
        <input type="checkbox" name="allowDuplicate"> Add it even if a book of this name is saved
      </label>
      <p class="error" role="alert"></p>
      <div class="buttons">
        <button class="primary">Add to Library</button>
        <button type="reset">Clear</button>
      </div>
    </form>`;
}

/** @param {Values} form As `byHandHtml` makes it. */
function readBookForm(form) {
  // Without one the server would look the ISBN up, which is what Add a Book is for.
  if (!form.title.trim()) throw new Error("Give the book a title.");
  const fields = BY_HAND.map((name) => [name, inputOf(name).read(name, form)]);
  return { ...Object.fromEntries(fields), allowDuplicate: "allowDuplicate" in form };
}

module.exports = { byHandHtml, previewHtml, readBookForm };
