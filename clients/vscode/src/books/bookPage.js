const { readPages } = require("../server/paging");
const { Sequence } = require("../server/sequence");
const { isKind, runCommand } = require("../ui/alerts");
const { Page } = require("../ui/page");
const { offerUndo } = require("../ui/undo");
const { bookActions } = require("./bookActions");
const { bookHtml } = require("./bookHtml");
const { coverQueries, dataUrl, findCover } = require("./covers");
const { FieldEditors } = require("./fieldEditing");
const { isField } = require("./fields");
const { showRawReply } = require("./lookups");
const { allNotes } = require("./notes");
const { noteFormId } = require("./notesHtml");
const { nameQueries } = require("./suggestions");
const { byHandHtml, previewHtml, readBookForm } = require("./unsavedHtml");

const HISTORY_STEP = 10;

/**
 * @typedef {object} Saved
 * @property {Almanac.Book} book
 * @property {Almanac.Note[]} notes
 * @property {{changes: Almanac.HistoryChange[], total: number}} history
 *
 * @typedef {object} Found
 * @property {Almanac.BookInfo} book
 * @property {Almanac.Attribution[]} credits
 * @property {string} [query] The search that found it among others.
 *
 * @typedef {{id?: number, found?: Found, byHand?: Values}} Subject One of the three.
 * @typedef {import("../ui/page").Content} Content
 */

/** The tab that shows one book: a saved one, one found online, or one that is being typed in. */
class BookPage {
  /** @type {Subject} */
  #subject = {};
  /** @type {Saved | undefined} */
  #saved;
  /** @type {number | undefined} The book asked for last, which no slower reply may replace. */
  #wantedId;
  #historyLength = HISTORY_STEP;
  #loads = new Sequence();
  #page;
  #server;
  #subscription;

  /**
   * @param {import("vscode").ExtensionContext} context
   * @param {import("../server/server").Server} server
   */
  constructor(context, server) {
    this.#server = server;
    this.#page = new Page(context, "book", {
      content: () => this.#content(),
      reload: () => this.#reload(),
      restore: (subject) => (this.#subject = subject),
    });
    this.#subscription = server.watch(["books", "notes"], () => this.#page.invalidate());
  }

  get activeBook() {
    return this.#page.isActive ? this.#saved?.book : undefined;
  }

  /** @param {number} id */
  async show(id, { preserveFocus = false } = {}) {
    this.#wantedId = id;
    this.#historyLength = HISTORY_STEP;
    await this.#loads.run(async () => {
      const saved = await this.#load(id);
      if (this.#wantedId !== id) return;
      [this.#subject, this.#saved] = [{ id }, saved];
      this.#page.show({ preserveFocus });
    });
    // A change that came while it was being read found no page to update.
    this.#page.invalidate();
  }

  /** @param {Subject} subject */
  showUnsaved(subject) {
    this.#wantedId = this.#saved = undefined;
    this.#subject = subject;
    this.#page.show();
  }

  dispose() {
    this.#subscription.dispose();
  }

  /**
   * @param {number} id
   * @returns {Promise<Saved>}
   */
  async #load(id) {
    const readChanges = async (/** @type {import("../server/paging").Window} */ window) => {
      const { changes, total } = await this.#server.read("listChanges", { bookId: id, ...window });
      return { items: changes, total };
    };
    const [{ book }, notes, { items, total }] = await Promise.all([
      this.#server.read("getBook", { id }),
      allNotes(this.#server, id),
      readPages(readChanges, 0, this.#historyLength),
    ]);
    return { book, notes, history: { changes: items, total } };
  }

  #reload() {
    return this.#loads.run(async () => {
      const { id } = this.#subject;
      try {
        const saved = id === undefined ? undefined : await this.#load(id);
        if (this.#subject.id !== id) return;
        this.#saved = saved;
        this.#page.update();
      } catch (error) {
        if (!isKind(error, "notFound")) throw error;
        if (this.#subject.id === id) this.#page.close();
      }
    });
  }

  /** @returns {Content | undefined} */
  #content() {
    const state = this.#subject;
    if (state.found) return { state, ...this.#foundContent(state.found) };
    if (state.byHand) return { state, ...this.#byHandContent(state.byHand) };
    return this.#saved && { state, ...this.#savedContent(this.#saved) };
  }

  /**
   * @param {Saved} saved
   * @returns {Content}
   */
  #savedContent(saved) {
    const { book, notes } = saved;
    const { drafts } = this.#page;
    const editors = new FieldEditors(book, drafts);
    return {
      subject: `book ${book.id}`,
      title: book.title,
      body: bookHtml(saved, editors, drafts),
      queries: { ...coverQueries(this.#server), ...nameQueries(this.#server) },
      actions: {
        ...bookActions(this.#server, book),
        edit: ({ field }) => {
          if (isField(field)) editors.open(field);
          this.#page.update();
        },
        save: async ({ field, ...texts }) => {
          if (isField(field)) await editors.save(this.#server, field, texts);
          // The editor then closes onto the new value.
          await this.#reload();
        },
        editNote: ({ id }) => {
          const note = notes.find((one) => one.id === Number(id));
          if (note) drafts.update(noteFormId(note), {});
          this.#page.update();
        },
        moreHistory: () => {
          this.#historyLength += 5 * HISTORY_STEP;
          return this.#reload();
        },
      },
    };
  }

  /**
   * @param {Found} found
   * @returns {Content}
   */
  #foundContent(found) {
    const server = this.#server;
    const { book, query } = found;
    return {
      subject: `preview ${JSON.stringify(book)}`,
      title: book.title,
      body: previewHtml(found),
      queries: {
        cover: async (_, token) => dataUrl(await findCover(server, { url: book.coverUrl }, token)),
      },
      actions: {
        add: async () => {
          const saved = await server.call("addBook", book);
          await this.show(saved.book.id, { preserveFocus: true });
        },
        searchAgain: () => runCommand("addBook", query),
        showRawReply: () => showRawReply(server, book),
      },
    };
  }

  /**
   * @param {Values} texts
   * @returns {Content}
   */
  #byHandContent(texts) {
    return {
      subject: "new book",
      title: "New Book",
      body: byHandHtml(texts),
      queries: nameQueries(this.#server),
      actions: {
        add: async (form) => {
          const { book, created, change } = await this.#server.call("addBook", readBookForm(form));
          if (!created) {
            const known = `This is in the library already, as "${book.title}".`;
            if (change === null) throw new Error(known);
            offerUndo(this.#server, `${known} It has gained your values.`, change);
          }
          await this.show(book.id);
        },
      },
    };
  }
}

module.exports = { BookPage };
