// Notes, quotes and bookmarks in the reader: their list, their form and what they do.

const { NOTE_KINDS, notePlace, pageToOpen } = require("../books/labels");
const { allNotes, removeNote } = require("../books/notes");
const { iconButton } = require("../ui/controls");
const { html } = require("../ui/html");
const { shortened } = require("../ui/text");

/** @typedef {import("./reader").Opened} Opened */

const LONGEST_EXCERPT = 140;

/** @param {Almanac.Book} book */
function formId({ uid }) {
  return `writing-${uid}`;
}

/**
 * Those that can be found in the file, in its order. A quote with no page is looked for by its words.
 * @param {Opened} opened
 */
function notesInFile({ book, notes, file }) {
  const placed = notes.map((note) => {
    const isHere = (note.file ?? file.uid) === file.uid;
    return { note, page: isHere ? pageToOpen(note, book, file.isPdf) : undefined };
  });
  return placed
    .filter(({ note, page }) => page || (note.kind === "quote" && note.text))
    .sort(
      (a, b) =>
        (a.page ?? file.pages + 1) - (b.page ?? file.pages + 1) ||
        (a.note.fileOffset ?? 0) - (b.note.fileOffset ?? 0),
    );
}

/** @param {ReturnType<typeof notesInFile>} placed */
function notesListHtml(placed) {
  const items = placed.map(({ note, page }) => {
    const { id, kind, text, comment, fileOffset, fileLength } = note;
    const words = text ? shortened(text, LONGEST_EXCERPT) : NOTE_KINDS[kind];
    const remark = comment && html`<small>${shortened(comment, LONGEST_EXCERPT)}</small>`;
    const spot = page
      ? html`data-page="${page}" data-offset="${fileOffset}" data-length="${fileLength}"`
      : html`data-words="${text?.slice(0, LONGEST_EXCERPT)}"`;
    return html`<li id="note-${id}" class="${kind}">
      <button data-go="note" ${spot} title="${notePlace(note)}">
        <span dir="auto">${words}${remark}</span>
        <span class="total">${note.page ?? (page && (note.location ?? page))}</span>
      </button>
      ${iconButton("edit", `Edit the ${kind}`, html`data-action="editNote" data-id="${id}"`)}
    </li>`;
  });
  const advice = "Select some words to quote them, or press N for a note and B for a bookmark.";
  return html`<ul>${items}</ul><p class="quiet">${items.length === 0 && advice}</p>`;
}

/**
 * @param {Almanac.Book} book
 * @param {Draft} draft
 */
function noteFormHtml(book, { base = {} }) {
  const hasComment = base.kind === "quote" || Boolean(base.comment);
  return html`<form id="${formId(book)}" data-action="saveNote"
    aria-label="${base.id ? "Edit" : "New"} note">
    <textarea name="text" dir="auto" aria-label="Text" ${!hasComment && "data-focus"}
      placeholder="A note in Markdown">\n${base.text}</textarea>
    <textarea name="comment" dir="auto" aria-label="Comment" placeholder="Your comment"
      ${hasComment ? "data-focus" : "hidden"}>\n${base.comment}</textarea>
    <div class="buttons">
      <button class="primary">Save</button><button type="reset">Cancel</button>
      <button type="button" data-action="removeNote" ${!base.id && "hidden"}>Delete</button>
    </div>
    <p class="error" role="alert"></p>
  </form>`;
}

/**
 * On the page of a PDF, or on the screen of an EPUB.
 * @param {Almanac.Note[]} notes
 * @param {Opened} opened
 */
function bookmarkAt(notes, { file, place }) {
  return notes.find(({ kind, filePage, fileOffset, file: uid }) => {
    const offset = fileOffset ?? 0;
    const isInSight = file.isPdf || (place.offset <= offset && offset <= (place.end ?? offset));
    return (
      kind === "bookmark" && filePage === place.page && (uid ?? file.uid) === file.uid && isInSight
    );
  });
}

/**
 * A draft keeps the place that it was begun at, while the reader goes on.
 * @param {import("../server/server").Server} server
 * @param {Opened} opened
 * @param {import("../ui/page").Page} page
 * @returns {import("../ui/page").Actions}
 */
function noteActions(server, opened, page) {
  const { book, file } = opened;
  const { drafts } = page;
  const begin = (/** @type {Values} */ base) => {
    const open = drafts.get(formId(book));
    if (open?.fields || (open && !open.base?.id))
      throw new Error("Save or cancel the open note first.");
    drafts.update(formId(book), { base: { file: file.uid ?? "", ...base } });
    page.update();
  };
  const add = (/** @type {Values} */ values) =>
    server.call("addNote", {
      bookId: book.id,
      kind: /** @type {Almanac.Note["kind"]} */ (values.kind),
      text: values.text?.trim() || null,
      comment: values.comment?.trim() || null,
      file: book.files.find(({ uid }) => uid === (values.file ?? file.uid))?.uid,
      filePage: Number(values.page),
      fileOffset: Number(values.offset),
      fileLength: values.length ? Number(values.length) : null,
    });
  return {
    quote: (span) => add({ ...span, kind: "quote" }),
    comment: (span) => begin({ ...span, kind: "quote" }),
    note: (spot) => begin({ ...spot, kind: "note" }),
    editNote: ({ id }) => {
      const note = opened.notes.find((one) => one.id === Number(id));
      if (note) begin({ id, kind: note.kind, text: note.text ?? "", comment: note.comment ?? "" });
    },
    saveNote: ({ text, comment }) => {
      const base = drafts.get(formId(book))?.base ?? {};
      if (!text.trim() && base.kind !== "bookmark") throw new Error("Write some text.");
      if (!base.id) return add({ ...base, text, comment });
      // What was not typed in may have been changed elsewhere since.
      const changed = Object.entries({ text, comment }).filter(
        ([name, typed]) => typed !== base[name],
      );
      const values = Object.fromEntries(
        changed.map(([name, typed]) => [name, typed.trim() || null]),
      );
      return changed.length > 0 && server.call("updateNote", { id: Number(base.id), ...values });
    },
    removeNote: async () => {
      await removeNote(server, Number(drafts.get(formId(book))?.base?.id));
      drafts.discard(formId(book));
      page.update();
    },
    toggleBookmark: async () => {
      const { place } = opened;
      const bookmark = bookmarkAt(await allNotes(server, book.id), { ...opened, place });
      if (bookmark) return removeNote(server, bookmark.id);
      return add({ kind: "bookmark", page: String(place.page), offset: String(place.offset) });
    },
  };
}

module.exports = { bookmarkAt, formId, noteActions, noteFormHtml, notesInFile, notesListHtml };
