// Changes to the selected books. Each is one request, and so one change to undo.

const vscode = require("vscode");
const { pickStatus, pickTag } = require("../books/edits");
const { fieldLabel, fieldWord, inputOf } = require("../books/fields");
const { completeBooks } = require("../books/lookups");
const { copyReferences } = require("../citing/copyReference");
const { mergeBooks } = require("../tidying/duplicates");
const { runCommand } = require("../ui/alerts");
const { askAndSave, withProgress } = require("../ui/dialogs");
const { counted, grouped, joined, literal } = require("../ui/text");
const { offerUndo } = require("../ui/undo");

/** @typedef {import("../server/server").Server} Server */

/** @type {Almanac.BookField[]} Those that many books may share, and that fit on a line. */
const SHARED_FIELDS = ["rating", "series", "publisher", "publisherPlace", "published", "language"];
/** More than this are a slip, and not copies of one book. */
const MOST_MERGED = 20;

class Selection {
  #server;
  #ids;

  /**
   * @param {Server} server
   * @param {number[]} ids
   */
  constructor(server, ids) {
    this.#server = server;
    this.#ids = ids;
  }

  get #books() {
    return counted(this.#ids.length, "book");
  }

  async setStatus() {
    const status = await pickStatus(this.#books);
    if (status !== undefined) await this.#update({ set: { status } });
  }

  async addTag() {
    const tag = await pickTag(this.#server, "Add a Tag", { mayBeNew: true });
    if (tag) await this.#update({ addTags: [tag] });
  }

  async remove() {
    const { count, change } = await withProgress(`Removing ${this.#books}`, (options) =>
      this.#server.call("removeBooks", { where: { ids: this.#ids } }, options),
    );
    offerUndo(this.#server, `Removed ${counted(count, "book")}.`, change);
  }

  async more() {
    const canMerge = this.#ids.length > 1 && this.#ids.length <= MOST_MERGED;
    const choices = [
      { label: "Remove a Tag…", run: () => this.#removeTag() },
      { label: "Add to Favourites", run: () => this.#update({ set: { favorite: true } }) },
      { label: "Remove from Favourites", run: () => this.#update({ set: { favorite: false } }) },
      ...SHARED_FIELDS.map((name) => ({
        label: `Set ${fieldLabel(name)}…`,
        run: () => this.#setField(name),
      })),
      { label: "Fill In What Is Missing", run: () => completeBooks(this.#server, this.#ids) },
      { label: "Copy References", run: () => copyReferences(this.#server, this.#ids) },
      { label: "Export…", run: () => runCommand("exportBooks", { ids: this.#ids }) },
      ...(canMerge ? [{ label: "Merge into One…", run: () => this.#merge() }] : []),
    ];
    const choice = await vscode.window.showQuickPick(choices, { title: `Change ${this.#books}` });
    await choice?.run();
  }

  async #removeTag() {
    const tag = await pickTag(this.#server, "Remove a Tag");
    if (tag) await this.#update({ removeTags: [tag] });
  }

  /** @param {Almanac.BookField} name */
  #setField(name) {
    const prompt = `The ${fieldWord(name)} of ${this.#books}. Leave it empty to clear it.`;
    return askAndSave({ title: `Set ${fieldLabel(name)}`, prompt }, (text) =>
      this.#update({ set: { [name]: inputOf(name).read(name, { [name]: text }) } }),
    );
  }

  async #merge() {
    const { books } = await this.#server.read("listBooks", { ids: this.#ids });
    const choice = await vscode.window.showQuickPick(
      books.map(({ id, title, publisher, published, isbn }) => ({
        id,
        label: literal(title),
        description: literal(joined([publisher, published, isbn])),
      })),
      { title: "Merge into One", placeHolder: "Choose the book whose values are kept" },
    );
    if (choice) await mergeBooks(this.#server, choice.id, this.#ids);
  }

  /** @param {Omit<Almanac.Methods["updateBooks"]["params"], "where">} edit */
  async #update(edit) {
    const { count, change } = await withProgress(`Changing ${this.#books}`, (options) =>
      this.#server.call("updateBooks", { where: { ids: this.#ids }, ...edit }, options),
    );
    const share = count === this.#ids.length ? "" : `${grouped(count)} of `;
    offerUndo(this.#server, `Changed ${share}${this.#books}.`, change);
  }
}

/**
 * Each gets `ids`, joined by commas.
 * @param {Server} server
 * @returns {import("../ui/page").Actions}
 */
function bulkActions(server) {
  const selection = (/** @type {Values} */ { ids }) =>
    new Selection(server, ids.split(",").map(Number));
  return {
    setStatus: (values) => selection(values).setStatus(),
    addTag: (values) => selection(values).addTag(),
    remove: (values) => selection(values).remove(),
    more: (values) => selection(values).more(),
  };
}

module.exports = { bulkActions };
