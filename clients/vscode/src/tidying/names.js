// Choosing and renaming a tag, a series or an author.

const { nameChoice, pickTag } = require("../books/edits");
const { askAndSave } = require("../ui/dialogs");
const { searchBox } = require("../ui/searchBox");
const { counted } = require("../ui/text");
const { offerUndo } = require("../ui/undo");

/** @typedef {import("../server/server").Server} Server */

const METHODS = /** @type {const} */ ({
  tag: "renameTag",
  series: "renameSeries",
  author: "renameAuthor",
});

/**
 * @param {Server} server
 * @param {keyof typeof METHODS} kind
 * @param {string} title
 */
function pickName(server, kind, title) {
  if (kind === "tag") return pickTag(server, title);
  return searchBox({ title, placeholder: "Type a name", when: "asTyped" }, async (text, token) => {
    const params = text ? { query: text } : {};
    const names =
      kind === "series"
        ? (await server.read("listSeries", { ...params, select: [] }, { token })).series
        : (await server.read("listAuthors", params, { token })).authors;
    return names.map(({ name, total }) => nameChoice(name, counted(total, "book")));
  });
}

/**
 * Resolves to the new name, if one was saved.
 * @param {Server} server
 * @param {keyof typeof METHODS} kind
 * @param {string} [name] The user picks one unless it is given.
 */
async function rename(server, kind, name) {
  const old = name ?? (await pickName(server, kind, `Choose the ${kind} to rename`));
  if (!old) return undefined;
  /** @type {string | undefined} */
  let saved;
  const prompt = "A name that is in use joins the two.";
  await askAndSave({ title: `Rename the ${kind}`, prompt, value: old }, async (newName) => {
    const { count, change } = await server.call(METHODS[kind], { name: old, newName });
    offerUndo(server, `Renamed "${old}" in ${counted(count, "book")}.`, change);
    saved = newName;
  });
  return saved;
}

module.exports = { pickName, rename };
