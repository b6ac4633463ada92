// The reader, all but the book's pages: media/reader asks for those as they come into view.

const { fileName, readableFiles } = require("../books/labels");
const { iconButton, optionsHtml } = require("../ui/controls");
const { html } = require("../ui/html");
const { grouped, joined } = require("../ui/text");
const { bookmarkAt, noteFormHtml, notesInFile, notesListHtml } = require("./readerNotes");
const { imageWidth, zoomLabels } = require("./zoom");

/**
 * @typedef {import("./reader").Opened} Opened
 * @typedef {import("./reader").View} View
 */

const WIDTHS = { narrow: "Narrow", medium: "Medium", wide: "Wide", full: "Full" };

/**
 * @param {Opened} opened
 * @param {View} view
 * @param {Draft | undefined} draft Of a note.
 */
function readerHtml(opened, view, draft) {
  const { book, file, place, notes } = opened;
  const zoom = file.isPdf ? view.imageZoom : view.textZoom;
  const { page, offset, length, isLooking } = place;
  const quotes = notes.filter(({ kind }) => kind === "quote");
  return html`
    ${toolbarHtml(opened, view, zoom)}
    <div class="desk">
      ${panelHtml(opened, view)}
      <div class="stand">
        <p id="problem" class="error" role="alert" data-scripted></p>
        <div id="sheet" tabindex="0" role="document" aria-label="${book.title}" data-focus
          data-scripted data-kind="${file.isPdf ? "pdf" : "epub"}" data-pages="${file.pages}"
          data-zoom="${zoom}" data-width="${view.width}" data-pixels="${imageWidth(view.imageZoom)}"
          data-notes="${quotes.map(({ id, text }) => `${id}:${text?.length}`).join()}"
          data-jump="${opened.jump}" data-spot="${JSON.stringify({ page, offset, length, isLooking })}"
        ></div>
        <button id="back" data-go="back" title="Backspace" ${!place.hasTrail && "hidden"}>Back</button>
        <div id="offer" class="buttons" role="group" aria-label="Selected words">
          <button class="primary" data-write="quote" title="Q">Quote</button>
          <button data-write="comment" title="C">Comment…</button>
        </div>
        <div id="footnote" popover role="note" dir="auto" data-scripted></div>
      </div>
      <div id="writing" ${!draft && "hidden"}>${draft && noteFormHtml(book, draft)}</div>
    </div>`;
}

/**
 * @param {Opened} opened
 * @param {View} view
 * @param {string} zoom
 */
function toolbarHtml(opened, view, zoom) {
  const { book, file, place } = opened;
  const { page, label, percent = 0 } = place;
  const turn = (/** @type {number} */ by) =>
    html`data-turn="${by}" ${(page + by < 1 || page + by > file.pages) && "disabled"}`;
  const pressed = (/** @type {unknown} */ isOn) => html`aria-pressed="${String(Boolean(isOn))}"`;
  const toggle = html`data-action="showPanel" data-value="${!view.panel && "contents"}"`;
  const isMarked = bookmarkAt(opened.notes, opened);
  const files = readableFiles(book);
  const detail = file.isPdf
    ? label !== String(page) && label && `p. ${label}`
    : `${Math.round(percent)}%`;
  return html`<header id="tools" class="buttons">
    ${iconButton("panel", "Side panel", html`${toggle} ${pressed(view.panel)}`)}
    <h1><button class="link" data-action="showBook" dir="auto"
      title="${book.title}">${book.title}</button></h1>
    <select data-action="chooseFile" aria-label="File" ${files.length < 2 && "hidden"}>
      ${optionsHtml(Object.fromEntries(files.map((one) => [one.uid, fileName(one)])), file.uid)}
    </select>
    <span class="group">
      ${iconButton("previous", "Previous page", turn(-1))}
      <input id="page-number" type="number" min="1" max="${file.pages}" value="${page}" data-action=""
        aria-label="Go to page" title="Go to page (G)">
      <span id="place" class="quiet">${joined([`of ${grouped(file.pages)}`, detail])}</span>
      ${iconButton("next", "Next page", turn(1))}
    </span>
    <span class="group">
      ${iconButton("minus", "Zoom out", html`data-zoom-by="-1"`)}
      <select data-action="zoom" aria-label="Zoom">${optionsHtml(zoomLabels(file.isPdf), zoom)}</select>
      ${iconButton("plus", "Zoom in", html`data-zoom-by="1"`)}
      <select data-action="width" aria-label="Width of the text" ${file.isPdf && "hidden"}>
        ${optionsHtml(WIDTHS, view.width)}
      </select>
    </span>
    <span class="group">
      ${iconButton("bookmark", "Bookmark", html`data-action="toggleBookmark" ${pressed(isMarked)}`)}
      ${iconButton("edit", "Note", html`data-write="note"`)}
    </span>
    <span class="group">
      <input id="find" type="search" dir="auto" aria-label="Find" placeholder="Find"
        data-action="showFound" data-scripted>
      <span id="find-count" class="quiet" role="status" data-scripted></span>
    </span>
    <button class="primary" data-action="finish"
      ${(page < file.pages || book.status === "read") && "hidden"}>Finished</button>
  </header>`;
}

/**
 * @param {Opened} opened
 * @param {View} view
 */
function panelHtml(opened, { panel }) {
  const notes = notesInFile(opened);
  const names = {
    contents: "Contents",
    notes: joined(["Notes", notes.length > 0 && grouped(notes.length)], " "),
    found: "Found",
  };
  const tabs = Object.entries(names).map(
    ([name, label]) => html`<button class="toggle" data-action="showPanel" data-value="${name}"
      aria-pressed="${String(name === panel)}">${label}</button>`,
  );
  const part = (/** @type {string} */ name) => html`id="${name}" ${name !== panel && "hidden"}`;
  return html`<nav id="panel" class="places" aria-label="Places" ${!panel && "hidden"}>
    <div id="tabs">${tabs}</div>
    <div ${part("contents")}>${outlineHtml(opened)}</div>
    <div ${part("notes")}>${notesListHtml(notes)}</div>
    <div ${part("found")}>
      <ul id="matches" data-scripted></ul>
      <p class="quiet">Find searches the whole book. Enter goes to the next match.</p>
    </div>
  </nav>`;
}

/** @param {Opened} opened */
function outlineHtml({ file, place }) {
  const isPassed = (/** @type {Almanac.OutlineEntry} */ { page, offset }) =>
    page !== null && (page - place.page || offset - place.offset) <= 0;
  const current = file.outline.filter(isPassed).at(-1);
  const entries = file.outline.map(
    (entry) => html`<li data-level="${Math.min(entry.level, 4)}">
      <button data-go="contents" data-page="${entry.page}" data-offset="${entry.offset}"
        ${entry.page === null && "disabled"} aria-current="${String(entry === current)}">
        <span dir="auto">${entry.title}</span> <span class="total">${file.isPdf && entry.page}</span>
      </button>
    </li>`,
  );
  return html`<ul>${entries}</ul>
    <p class="quiet">${entries.length === 0 && "This file has no outline."}</p>`;
}

module.exports = { readerHtml };
