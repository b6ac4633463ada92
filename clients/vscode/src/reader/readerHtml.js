const { NOTE_KINDS, noteSummary, pageToOpen } = require("../books/labels");
const { noteFieldsHtml } = require("../books/notesHtml");
const { emptyHtml, iconButton, optionsHtml } = require("../ui/controls");
const { html } = require("../ui/html");
const { grouped, shortened } = require("../ui/text");
const { zoomLabels } = require("./zoom");

/**
 * @typedef {import("./reader").Opened} Opened
 * @typedef {import("./reader").View} View
 */

/**
 * @param {Opened} opened
 * @param {View} view
 * @param {Draft | undefined} draft Of a new note.
 */
function readerHtml(opened, view, draft) {
  const { book, sheet, error } = opened;
  const zoom = sheet.image ? view.imageZoom : view.textZoom;
  return html`
    ${toolbarHtml(opened, view, zoom)}
    <div class="desk">
      <nav id="outline" class="places" aria-label="Outline" ${!view.hasOutline && "hidden"}>
        ${marksHtml(opened)} ${outlineHtml(opened)}
      </nav>
      <div id="sheet" tabindex="0" role="document" aria-label="Page ${sheet.page} of ${book.title}"
        data-focus data-page="${book.id} ${sheet.page}" data-zoom="${zoom}">
        <p class="error" role="alert">${error}</p>
        ${sheetHtml(opened)}
      </div>
      <aside ${!view.hasText && !draft && "hidden"}>
        ${view.hasText && textHtml(sheet)}
        ${draft && noteFormHtml(book, draft)}
      </aside>
    </div>`;
}

/**
 * @param {Opened} opened
 * @param {View} view
 * @param {string} zoom
 */
function toolbarHtml({ book, notes, sheet }, view, zoom) {
  const { page, pages, image } = sheet;
  const isMarked = bookmarkAt(notes, sheet) !== undefined;
  const toggle = (/** @type {string} */ action, /** @type {boolean} */ isOn) =>
    html`class="toggle" data-action="${action}" aria-pressed="${String(isOn)}"`;
  const turn = (/** @type {number} */ by) =>
    html`data-action="turn" data-by="${by}" ${(page + by < 1 || page + by > pages) && "disabled"}`;
  return html`<header class="buttons">
    <button ${toggle("toggleOutline", view.hasOutline)} title="Outline (O)">Outline</button>
    <h1><button class="link" data-action="showBook" dir="auto"
      title="${book.title}">${book.title}</button></h1>
    <span class="group">
      ${iconButton("previous", "Previous page", turn(-1))}
      <input id="page-number" type="number" min="1" max="${pages}" value="${page}" data-action="go"
        aria-label="Go to page" title="Go to page (G)">
      <span class="quiet">of ${grouped(pages)}</span>
      ${iconButton("next", "Next page", turn(1))}
    </span>
    <span class="group">
      ${iconButton("minus", "Zoom out", html`data-zoom-by="-1"`)}
      <select data-action="zoom" aria-label="Zoom">
        ${optionsHtml(zoomLabels(image !== undefined), zoom)}
      </select>
      ${iconButton("plus", "Zoom in", html`data-zoom-by="1"`)}
    </span>
    <span class="group">
      <button ${toggle("toggleText", view.hasText)} title="This page's text (T)">Text</button>
      <button ${toggle("toggleBookmark", isMarked)} title="Bookmark (B)">Bookmark</button>
      <button data-write="quote" title="Quote the selection (Q)">Quote</button>
      <button data-write="note" title="Note (N)">Note</button>
      <button class="primary" data-action="finish"
        ${(page < pages || book.status === "read") && "hidden"}>Finished</button>
    </span>
  </header>`;
}

/** @param {Opened} opened */
function sheetHtml({ sheet: { image, text, page }, words }) {
  if (image) return html`<img src="${image}" alt="Page ${page}. The Text button shows its words.">`;
  if (!text) return emptyHtml("This section has no text", "It may be a cover or a picture.");
  const found = words.filter(Boolean).map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const pattern = new RegExp(`(${found.join("|") || "(?!)"})`, "gi");
  const paragraphs = text.split("\n\n").map((paragraph) => {
    const pieces = paragraph.split(pattern);
    const marked = pieces.map((piece, index) => (index % 2 ? html`<mark>${piece}</mark>` : piece));
    return html`<p dir="auto">${marked}</p>`;
  });
  return html`<article>${paragraphs}</article>`;
}

/**
 * It is not `readonly`, in which there would be no caret to select with. The script refuses edits.
 * @param {import("./sheets").Sheet} sheet
 */
function textHtml({ text }) {
  return html`<div id="page-text">
    <p class="quiet">${text ? "Select some words, and press Q to quote them." : "No text here."}</p>
    <textarea id="words" aria-label="Text of this page" aria-readonly="true" spellcheck="false"
      dir="auto" data-focus>\n${text}</textarea>
  </div>`;
}

/** @param {Opened} opened */
function outlineHtml({ sheet }) {
  const current = sheet.outline.filter(({ page }) => page !== null && page <= sheet.page).at(-1);
  const entries = sheet.outline.map(
    (entry) => html`<li data-level="${Math.min(entry.level, 4)}">
      <button data-action="go" data-value="${entry.page}" ${entry.page === null && "disabled"}
        aria-current="${String(entry === current)}">
        <span dir="auto">${entry.title}</span> <span class="total">${entry.page}</span>
      </button>
    </li>`,
  );
  return html`<div id="contents">
    <h2>Contents</h2>
    <ul>${entries}</ul>
    <p class="quiet">${entries.length === 0 && "This file has no outline."}</p>
  </div>`;
}

/** @param {Opened} opened */
function marksHtml({ book, notes, sheet }) {
  const items = notes.map((note) => {
    const page = (note.file ?? sheet.file) === sheet.file && pageToOpen(note, book);
    const words = note.text ? shortened(noteSummary(note), 80) : NOTE_KINDS[note.kind];
    return (
      page &&
      html`<li id="note-${note.id}" class="${note.kind}">
        <button data-action="visit" data-value="${page}">
          <span dir="auto">${words}</span> <span class="total">${page}</span>
        </button>
      </li>`
    );
  });
  return html`<div id="marks" ${!items.some(Boolean) && "hidden"}>
    <h2>Notes and bookmarks</h2>
    <ul>${items}</ul>
  </div>`;
}

/**
 * @param {Almanac.Book} book
 * @param {Draft} draft
 */
function noteFormHtml(book, { base = {} }) {
  const kind = base.kind === "quote" ? "quote" : "note";
  const buttons = html`<button class="primary">Save</button><button type="reset">Cancel</button>`;
  return html`<form id="${newNoteId(book)}" class="note-form" data-action="addNote"
    aria-label="New note">
    ${noteFieldsHtml({ kind, text: base.text, filePage: Number(base.filePage) }, buttons)}
  </form>`;
}

/** @param {Almanac.Book} book */
function newNoteId({ uid }) {
  return `new-note-${uid}`;
}

/**
 * @param {Almanac.Note[]} notes
 * @param {import("./sheets").Sheet} sheet
 */
function bookmarkAt(notes, { file, page }) {
  return notes.find(
    (note) => note.kind === "bookmark" && note.filePage === page && (note.file ?? file) === file,
  );
}

module.exports = { bookmarkAt, newNoteId, readerHtml };
