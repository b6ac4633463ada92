const { optionsHtml } = require("../ui/controls");
const { html } = require("../ui/html");
const { markdownHtml } = require("../ui/markdown");
const { NOTE_KINDS, notePlace, pageToOpen } = require("./labels");

/**
 * @param {Almanac.Book} book
 * @param {Almanac.Note[]} notes
 * @param {import("../ui/drafts").Drafts} drafts A note that has one is being edited.
 */
function notesHtml(book, notes, drafts) {
  const items = notes.map(
    (note) => html`<li id="item-${note.uid}" class="${note.kind}">
      ${drafts.get(noteFormId(note)) ? editorHtml(note) : noteHtml(note, book)}
    </li>`,
  );
  return html`
    <section id="notes">
      <h2>Notes and bookmarks</h2>
      <ul class="notes">${items}</ul>
      <form id="new-note-${book.uid}" class="note-form" data-action="addNote" aria-label="New note">
        ${noteFieldsHtml({}, html`<button>Add</button>`)}
      </form>
    </section>`;
}

/** @param {Almanac.Note} note */
function noteFormId({ uid }) {
  return `note-${uid}`;
}

/**
 * A quote is the book's words, in which an asterisk is no markup.
 * @param {Almanac.Note} note
 * @param {Almanac.Book} book
 */
function noteHtml(note, book) {
  const { id, kind, text, comment } = note;
  const [place, page] = [notePlace(note), pageToOpen(note, book)];
  const link = html`<button class="link place" data-action="readFrom" data-page="${page}"
    data-file="${note.file}" data-offset="${note.fileOffset}" data-length="${note.fileLength}"
    title="Read from here">${place}</button>`;
  return html`
    <div class="caption">
      <span>${NOTE_KINDS[kind]}${place && " · "}${page ? link : place}</span>
      <button class="link" data-action="editNote" data-id="${id}">Edit</button>
      <button class="link" data-action="removeNote" data-id="${id}">Delete</button>
    </div>
    ${kind === "quote" ? html`<p class="prose words" dir="auto">${text}</p>` : markdownHtml(text)}
    ${comment && markdownHtml(comment)}`;
}

/** @param {Almanac.Note} note */
function editorHtml(note) {
  const buttons = html`<button class="primary">Save</button><button type="reset">Cancel</button>`;
  return html`<form id="${noteFormId(note)}" class="note-form" data-action="updateNote"
    data-id="${note.id}" aria-label="Edit note">${noteFieldsHtml(note, buttons)}</form>`;
}

/**
 * @param {Partial<Almanac.Note>} note One that has a kind takes the focus.
 * @param {import("../ui/html").Markup} buttons
 */
function noteFieldsHtml(note, buttons) {
  return html`
    <textarea name="text" rows="2" dir="auto" aria-label="Text" ${note.kind && "data-focus"}
      placeholder="A note in Markdown, a quote or a bookmark's label">\n${note.text}</textarea>
    <textarea name="comment" rows="1" dir="auto" aria-label="Comment"
      placeholder="Your comment">\n${note.comment}</textarea>
    <div class="buttons">
      <select name="kind" aria-label="Kind">${optionsHtml(NOTE_KINDS, note.kind)}</select>
      <input name="page" type="number" min="0" aria-label="Page" placeholder="Page"
        title="As it is printed" value="${note.page}">
      <input name="filePage" type="number" min="0" aria-label="Page of the file"
        placeholder="File page" title="Where the reader opens" value="${note.filePage}">
      <input name="location" aria-label="Location" placeholder="Location"
        title="A place that is no page number, such as xiv" value="${note.location}">
      ${buttons}
    </div>
    <p class="error" role="alert"></p>`;
}

/** @param {Values} form As `noteFieldsHtml` makes it. */
function readNoteForm({ kind, text, comment, page, filePage, location }) {
  if (!text.trim() && !page && !filePage && !location.trim()) {
    throw new Error("Write some text or give a page number.");
  }
  return {
    kind: /** @type {Almanac.Note["kind"]} */ (kind),
    text: text.trim() || null,
    comment: comment.trim() || null,
    page: page ? Number(page) : null,
    filePage: filePage ? Number(filePage) : null,
    location: location.trim() || null,
  };
}

module.exports = { noteFieldsHtml, noteFormId, notesHtml, readNoteForm };
