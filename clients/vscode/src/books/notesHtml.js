const { html } = require("../ui/html");
const { joined } = require("../ui/text");

/** @type {Record<Almanac.Note["kind"], string>} */
const KINDS = { note: "Note", quote: "Quote", bookmark: "Bookmark" };

/**
 * @param {number} bookId
 * @param {Almanac.Note[]} notes
 * @param {number | undefined} editedId
 */
function notesHtml(bookId, notes, editedId) {
  const items = notes.map((note) => (note.id === editedId ? editorHtml(note) : noteHtml(note)));
  return html`
    <section>
      <h2>Notes and bookmarks</h2>
      <ul class="notes">${items}</ul>
      <form id="new-note-${bookId}" data-action="addNote" aria-label="New note">
        ${fieldsHtml(undefined, html`<button>Add</button>`)}
      </form>
    </section>`;
}

/** @param {Almanac.Note} note */
function noteHtml({ id, kind, text, page }) {
  return html`<li class="${kind}">
    <div class="caption">
      <span>${joined([KINDS[kind], page !== null && `page ${page}`])}</span>
      <button class="link" data-action="editNote" data-id="${id}">Edit</button>
      <button class="link" data-action="removeNote" data-id="${id}">Delete</button>
    </div>
    <p class="prose" dir="auto">${text}</p>
  </li>`;
}

/** @param {Almanac.Note} note */
function editorHtml(note) {
  const buttons = html`
    <button class="primary">Save</button>
    <button type="reset" data-action="editNote">Cancel</button>`;
  return html`<li class="${note.kind}">
    <form id="note-${note.id}" data-action="updateNote" data-id="${note.id}" aria-label="Edit note">
      ${fieldsHtml(note, buttons)}
    </form>
  </li>`;
}

/**
 * @param {Almanac.Note | undefined} note
 * @param {import("../ui/html").Markup} buttons
 */
function fieldsHtml(note, buttons) {
  const options = Object.entries(KINDS).map(
    ([kind, label]) =>
      html`<option value="${kind}" ${kind === note?.kind && "selected"}>${label}</option>`,
  );
  return html`
    <textarea name="text" rows="2" dir="auto" aria-label="Text" ${note && "data-focus"}
      placeholder="Write a note, a quote or a bookmark's label">${note?.text}</textarea>
    <div class="buttons">
      <select name="kind" aria-label="Kind">${options}</select>
      <input name="page" type="number" min="0" aria-label="Page" placeholder="Page"
        value="${note?.page}">
      ${buttons}
    </div>`;
}

module.exports = { notesHtml };
