// Changes to a book. None of them redraws anything: the server's `changed` does that.

const vscode = require("vscode");
const { inform } = require("../ui/alerts");
const { searchBox } = require("../ui/searchBox");
const { counted, literal } = require("../ui/text");
const { STATUSES } = require("./labels");

/** @typedef {import("../server/server").Server} Server */

/**
 * @param {Server} server
 * @param {Almanac.Book} book
 */
function toggleFavorite(server, book) {
  return server.call("updateBook", { id: book.id, favorite: !book.favorite });
}

/**
 * @param {Server} server
 * @param {Almanac.Book} book
 */
async function setStatus(server, book) {
  const statuses = /** @type {Almanac.Book["status"][]} */ ([...Object.keys(STATUSES), null]);
  const choice = await vscode.window.showQuickPick(
    statuses.map((status) => ({
      status,
      label: status ? STATUSES[status] : "No status",
      description: status === book.status ? "current" : "",
    })),
    { title: "Set Status", placeHolder: book.title },
  );
  if (choice) await server.call("updateBook", { id: book.id, status: choice.status });
}

/**
 * Offers the tags in use, and whatever is typed.
 * @param {Server} server
 * @param {Almanac.Book} book
 */
async function addTag(server, book) {
  const { sections } = await server.call("listSections", {});
  const tags = sections.filter(({ kind, name }) => kind === "tag" && !book.tags.includes(name));
  const words = { title: "Add a Tag", placeholder: "Choose a tag or type a new one" };
  const tag = await searchBox({ ...words, when: "asTyped" }, async (text) => {
    const typed = text.toLowerCase();
    const matches = tags.filter(({ name }) => name.toLowerCase().includes(typed));
    const choices = matches.map(({ name, total }) => tagChoice(name, counted(total, "book")));
    const isNew = text && !matches.some(({ name }) => name.toLowerCase() === typed);
    return isNew ? [tagChoice(text, "new tag"), ...choices] : choices;
  });
  if (tag) await server.call("updateBook", { id: book.id, addTags: [tag] });
}

/**
 * @param {string} name
 * @param {string} description
 */
function tagChoice(name, description) {
  return { label: literal(name), description, value: name };
}

/**
 * @param {Server} server
 * @param {Almanac.Book} book
 */
async function removeBook(server, { id }) {
  const { book, notes } = await server.call("removeBook", { id });
  const withNotes = notes.length > 0 ? ` and its ${counted(notes.length, "note")}` : "";
  inform(`Removed "${book.title}"${withNotes}.`, { Undo: () => restore(server, book, notes) });
}

/**
 * @param {Server} server
 * @param {Almanac.Book} removed
 * @param {Almanac.Note[]} notes
 */
async function restore(server, removed, notes) {
  const { book, created } = await server.call("addBook", { ...removed, notes });
  // If it has been added again meanwhile, that copy stays as it is and gains the notes.
  for (const { kind, text, page } of created ? [] : notes) {
    await server.call("addNote", { bookId: book.id, kind, text, page });
  }
  await vscode.commands.executeCommand("almanac.showBook", book.id);
}

/**
 * @param {Server} server
 * @param {Almanac.Note["id"]} id
 */
async function removeNote(server, id) {
  const { bookId, kind, text, page } = (await server.call("removeNote", { id })).note;
  inform(`Removed the ${kind}.`, {
    Undo: () => server.call("addNote", { bookId, kind, text, page }),
  });
}

module.exports = { addTag, removeBook, removeNote, setStatus, toggleFavorite };
