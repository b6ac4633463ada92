// Changes to a book. None of them redraws anything: the server's `changed` does that.

const vscode = require("vscode");
const { runCommand } = require("../ui/alerts");
const { searchBox } = require("../ui/searchBox");
const { counted, literal } = require("../ui/text");
const { offerUndo } = require("../ui/undo");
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
  const status = await pickStatus(book.title, book.status);
  if (status !== undefined) await server.call("updateBook", { id: book.id, status });
}

/**
 * @param {string} placeHolder
 * @param {Almanac.Book["status"]} [current]
 */
async function pickStatus(placeHolder, current) {
  const statuses = /** @type {Almanac.Book["status"][]} */ ([...Object.keys(STATUSES), null]);
  const choice = await vscode.window.showQuickPick(
    statuses.map((status) => ({
      status,
      label: status ? STATUSES[status] : "No status",
      description: status === current ? "current" : "",
    })),
    { title: "Set Status", placeHolder },
  );
  return choice?.status;
}

/**
 * @param {Server} server
 * @param {Almanac.Book} book
 */
async function addTag(server, book) {
  const tag = await pickTag(server, "Add a Tag", { except: book.tags, mayBeNew: true });
  if (tag) await server.call("updateBook", { id: book.id, addTags: [tag] });
}

/**
 * Offers the tags in use.
 * @param {Server} server
 * @param {string} title
 * @param {{except?: string[], mayBeNew?: boolean}} options
 */
async function pickTag(server, title, { except = [], mayBeNew = false } = {}) {
  const { sections } = await server.read("listSections", {});
  const tags = sections.filter(({ kind, name }) => kind === "tag" && !except.includes(name));
  const placeholder = mayBeNew ? "Choose a tag or type a new one" : "Choose a tag";
  return searchBox({ title, placeholder, when: "asTyped" }, async (text) => {
    const typed = text.toLowerCase();
    const matches = tags.filter(({ name }) => name.toLowerCase().includes(typed));
    const choices = matches.map(({ name, total }) => nameChoice(name, counted(total, "book")));
    const isNew = mayBeNew && text && !matches.some(({ name }) => name.toLowerCase() === typed);
    return isNew ? [nameChoice(text, "new tag"), ...choices] : choices;
  });
}

/**
 * @param {string} name
 * @param {string} description
 */
function nameChoice(name, description) {
  return { label: literal(name), description, value: name };
}

/**
 * @param {Server} server
 * @param {Almanac.Book} book
 */
async function removeBook(server, { id }) {
  const { book, notes, change } = await server.call("removeBook", { id });
  const withNotes = notes.length > 0 ? ` and its ${counted(notes.length, "note")}` : "";
  offerUndo(server, `Removed "${book.title}"${withNotes}.`, change, () =>
    runCommand("showBook", id),
  );
}

module.exports = { addTag, nameChoice, pickStatus, pickTag, removeBook, setStatus, toggleFavorite };
