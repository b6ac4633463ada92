// Editing a book's field in place. An editor is open for as long as it has a draft.

const { isKind } = require("../ui/alerts");
const { iconButton } = require("../ui/controls");
const { html } = require("../ui/html");
const { shortened } = require("../ui/text");
const { fieldLabel, fieldText, fieldWord, inputOf } = require("./fields");

/** @typedef {import("../ui/html").Markup} Markup */

class FieldEditors {
  #book;
  #drafts;

  /**
   * @param {Almanac.Book} book
   * @param {import("../ui/drafts").Drafts} drafts
   */
  constructor(book, drafts) {
    this.#book = book;
    this.#drafts = drafts;
  }

  /**
   * Whether it has a value or an open editor.
   * @param {Almanac.BookField} name
   */
  isShown(name) {
    return this.isOpen(name) || fieldText(name, this.#book[name]) !== "";
  }

  /** @param {Almanac.BookField} name */
  isOpen(name) {
    return this.#base(name) !== undefined;
  }

  /** @param {Almanac.BookField} name */
  open(name) {
    if (!this.#base(name)) this.#rebase(name, this.#book);
  }

  /**
   * Another field may have changed since the editor opened, which is no reason to refuse. If this
   * one has, the user is told once, and saving again overrules it.
   * @param {import("../server/server").Server} server
   * @param {Almanac.BookField} name
   * @param {Values} texts
   */
  async save(server, name, texts) {
    const value = inputOf(name).read(name, texts);
    // The page may be behind the editor, which has seen the other value in an earlier attempt.
    const readBook = async () => (await server.call("getBook", { id: this.#book.id })).book;
    for (let book = await readBook(); ; ) {
      const current = inputOf(name).write(name, book[name]);
      if (JSON.stringify(current) !== JSON.stringify(this.#base(name))) {
        this.#rebase(name, book);
        const theirs = shortened(fieldText(name, book[name]), 200);
        const news = theirs ? `changed to “${theirs}”` : "cleared";
        throw new Error(`Meanwhile this was ${news} elsewhere. Save again to replace that.`);
      }
      try {
        const params = { id: book.id, [name]: value, ifRevision: book.revision };
        return this.#rebase(name, (await server.call("updateBook", params)).book);
      } catch (error) {
        if (!isKind(error, "conflict")) throw error;
        const { revision } = book;
        book = await readBook();
        // Then the conflict is an ISBN or a key that another book has.
        if (book.revision === revision) throw error;
      }
    }
  }

  /**
   * The value with a button to edit it, or its editor.
   * @param {Almanac.BookField} name
   * @param {Markup | string} value
   */
  html(name, value = fieldText(name, this.#book[name])) {
    const base = this.#base(name);
    const button = iconButton("edit", `Edit ${fieldWord(name)}`, opening(name));
    const inside = base ? this.#formHtml(name, base) : html`${value}${button}`;
    return html`<div id="field-${name}" class="field">${inside}</div>`;
  }

  /**
   * Offers those of the fields that are empty.
   * @param {Almanac.BookField[]} names
   */
  additionsHtml(names) {
    const buttons = names
      .filter((name) => !this.isShown(name))
      .map(
        (name) =>
          html`<button id="add-${name}" class="chip" ${opening(name)}
            aria-label="Add ${fieldWord(name)}">+ ${fieldLabel(name)}</button>`,
      );
    return html`<div class="buttons additions">${buttons}</div>`;
  }

  /**
   * @param {Almanac.BookField} name
   * @param {Values} base
   */
  #formHtml(name, base) {
    return html`<form id="${this.#formId(name)}" data-action="save" data-field="${name}"
      aria-label="Edit ${fieldWord(name)}">
      ${inputOf(name).html(name, base, fieldLabel(name), true)}
      <p class="error" role="alert"></p>
      <div class="buttons">
        <button class="primary">Save</button>
        <button type="reset">Cancel</button>
      </div>
    </form>`;
  }

  /**
   * By `uid`, since the drafts outlive a change of library.
   * @param {Almanac.BookField} name
   */
  #formId(name) {
    return `${name}-${this.#book.uid}`;
  }

  /** @param {Almanac.BookField} name */
  #base(name) {
    return this.#drafts.get(this.#formId(name))?.base;
  }

  /**
   * @param {Almanac.BookField} name
   * @param {Almanac.Book} book
   */
  #rebase(name, book) {
    this.#drafts.update(this.#formId(name), { base: inputOf(name).write(name, book[name]) });
  }
}

/** @param {Almanac.BookField} name */
function opening(name) {
  return html`data-action="edit" data-field="${name}"`;
}

module.exports = { FieldEditors };
