const { downloaded, offerToAttach } = require("../books/files");
const { allNotes, removeNote } = require("../books/notes");
const { readNoteForm } = require("../books/notesHtml");
const { Latest } = require("../server/latest");
const { attempt, isKind, messageOf, runCommand } = require("../ui/alerts");
const { withProgress } = require("../ui/dialogs");
const { Page } = require("../ui/page");
const { offerUndo } = require("../ui/undo");
const { Place } = require("./place");
const { bookmarkAt, newNoteId, readerHtml } = require("./readerHtml");
const { drawAhead, readSheet } = require("./sheets");
const { nextZoom } = require("./zoom");

/**
 * @typedef {object} Opened
 * @property {Almanac.Book} book
 * @property {Almanac.Note[]} notes
 * @property {import("./sheets").Sheet} sheet
 * @property {string[]} words To mark, after a search.
 * @property {string} [error] Why the page that was turned to is not shown.
 *
 * @typedef {{imageZoom: string, textZoom: string, hasOutline: boolean, hasText: boolean}} View
 * @typedef {{id: number, file?: string | null, page?: number, words?: string[]}} Target
 * @typedef {Target & {view: View}} State
 */

/** @type {View} */
const FIRST_VIEW = { imageZoom: "width", textZoom: "100", hasOutline: true, hasText: false };

/** The tab that shows a book's PDF or EPUB, a page at a time. */
class Reader {
  /** @type {Opened | undefined} */
  #opened;
  /** @type {Target | undefined} What a restored tab is to show. */
  #restored;
  /** Keys can be pressed faster than pages are drawn. */
  #wantedPage = 1;
  #opening = new Latest();
  #turning = new Latest();
  #reloading = new Latest();
  #view;
  #place;
  #page;
  #server;
  #subscription;

  /**
   * @param {import("vscode").ExtensionContext} context
   * @param {import("../server/server").Server} server
   */
  constructor(context, server) {
    this.#server = server;
    this.#place = new Place(server, context.workspaceState);
    this.#page = new Page(context, "reader", {
      hasScript: true,
      content: () => this.#content(),
      reload: () => this.#reload(),
      restore: ({ id, file, page }) => (this.#restored = { id, file, page }),
      onLeave: () => this.#place.save(),
    });
    const last = /** @type {State | undefined} */ (this.#page.lastState);
    this.#view = { ...FIRST_VIEW, ...last?.view };
    this.#subscription = server.watch(["books", "notes"], () => this.#page.invalidate());
  }

  get activeBook() {
    return this.#page.isActive ? this.#opened?.book : undefined;
  }

  /** @param {Target} target Without a page, at the last one read. */
  async show(target) {
    this.#restored = undefined;
    await this.#place.save();
    if (await this.#open(target)) this.#page.show();
  }

  dispose() {
    this.#place.dispose();
    this.#subscription.dispose();
  }

  /**
   * Resolves to whether the book has a file, or to nothing if a later call overtook this one.
   * @param {Target} target
   */
  async #open({ id, file, page, words = [] }) {
    const server = this.#server;
    const opened = await this.#opening.run(async () => {
      const { book } = await server.read("getBook", { id });
      if (!book.fileUrl) {
        offerToAttach(server, book);
        return false;
      }
      const place = page ? { file, page } : { file: book.progress?.file, page: book.progress?.filePage };
      // The file may have been taken off the book since.
      const chosen = book.files.find(({ uid }) => uid === place.file);
      const wanted = { id, file: chosen?.uid, page: place.page || 1, zoom: this.#view.imageZoom };
      const read = (options = {}) => readSheet(server, wanted, options);
      const isOnline = /^https?:/i.test(chosen?.url ?? book.fileUrl);
      const sheet = await (isOnline
        ? withProgress(`Fetching "${book.title}"`, read, downloaded)
        : read());
      return { book, notes: await allNotes(server, id), sheet, words };
    });
    if (!opened) return opened;
    this.#turning.cancel();
    [this.#opened, this.#wantedPage, this.#restored] = [opened, opened.sheet.page, undefined];
    drawAhead(server, id, opened.sheet, this.#view.imageZoom);
    return true;
  }

  async #reload() {
    const opened = this.#opened;
    try {
      if (this.#restored) {
        if ((await this.#open(this.#restored)) === false) this.#page.close();
      } else if (opened) {
        const { id, fileUrl } = opened.book;
        const news = await this.#reloading.run(() =>
          Promise.all([this.#server.read("getBook", { id }), allNotes(this.#server, id)]),
        );
        if (!news || opened !== this.#opened) return;
        [{ book: opened.book }, opened.notes] = news;
        if (opened.book.fileUrl !== fileUrl) await this.#goTo(opened, this.#wantedPage, false);
      }
      this.#page.update();
    } catch (error) {
      if (this.#restored || isKind(error, "notFound")) this.#page.close();
      if (!isKind(error, "notFound")) throw error;
    }
  }

  /**
   * @param {Opened} opened
   * @param {number} number
   * @param {boolean} isReading A look at a bookmark does not move the place where reading stopped.
   */
  async #goTo(opened, number, isReading) {
    const { id, uid, files } = opened.book;
    const file = files.find((each) => each.uid === opened.sheet.file)?.uid;
    const page = (this.#wantedPage = Math.max(1, Math.min(opened.sheet.pages, number)));
    const zoom = this.#view.imageZoom;
    try {
      const sheet = await this.#turning.run((token) =>
        readSheet(this.#server, { id, file, page, zoom }, { token }),
      );
      if (!sheet) return;
      const position = { id, uid, file: sheet.file, page, pages: sheet.pages };
      if (isReading && page !== opened.sheet.page) this.#place.move(position);
      Object.assign(opened, { sheet, error: undefined, words: [] });
      drawAhead(this.#server, id, sheet, zoom);
    } catch (error) {
      opened.error = `Page ${page} cannot be shown. ${messageOf(error)}`;
    }
    this.#page.update();
    if (!this.#page.isActive) attempt(() => this.#place.save());
  }

  /** @returns {import("../ui/page").Content | undefined} */
  #content() {
    const opened = this.#opened;
    if (!opened) return undefined;
    const { book, sheet } = opened;
    return {
      subject: `book ${book.id}`,
      title: `Reading ${book.title}`,
      state: { id: book.id, file: sheet.file, page: sheet.page, view: this.#view },
      body: readerHtml(opened, this.#view, this.#page.drafts.get(newNoteId(book))),
      actions: { ...this.#viewActions(opened), ...this.#noteActions(opened) },
    };
  }

  /**
   * @param {Opened} opened
   * @returns {import("../ui/page").Actions}
   */
  #viewActions(opened) {
    const change = (/** @type {Partial<View>} */ view) => {
      this.#view = { ...this.#view, ...view };
      this.#page.update();
    };
    const zoom = (/** @type {string | undefined} */ value) => {
      if (!opened.sheet.image) return change({ textZoom: Number(value) ? value : "100" });
      change({ imageZoom: value });
      return this.#goTo(opened, this.#wantedPage, false);
    };
    return {
      turn: ({ by }) => this.#goTo(opened, this.#wantedPage + Number(by), true),
      go: ({ value }) => this.#goTo(opened, Math.round(Number(value || opened.sheet.page)), true),
      visit: ({ value }) => this.#goTo(opened, Number(value), false),
      zoom: ({ value }) => zoom(value),
      zoomBy: ({ percent, by }) => {
        const next = nextZoom(Number(percent), Number(by));
        return next && zoom(next);
      },
      toggleOutline: () => change({ hasOutline: !this.#view.hasOutline }),
      toggleText: () => change({ hasText: !this.#view.hasText }),
      showText: () => change({ hasText: true }),
      showBook: () => runCommand("showBook", { id: opened.book.id }),
    };
  }

  /**
   * @param {Opened} opened
   * @returns {import("../ui/page").Actions}
   */
  #noteActions({ book, sheet }) {
    const server = this.#server;
    const { drafts } = this.#page;
    const inFile = { bookId: book.id, file: sheet.file };
    return {
      toggleBookmark: async () => {
        const bookmark = bookmarkAt(await allNotes(server, book.id), sheet);
        if (bookmark) return removeNote(server, bookmark.id);
        return server.call("addNote", { ...inFile, kind: "bookmark", filePage: sheet.page });
      },
      write: ({ kind, text }) => {
        if (drafts.get(newNoteId(book))) throw new Error("Save or cancel the open note first.");
        drafts.update(newNoteId(book), { base: { kind, text, filePage: String(sheet.page) } });
        this.#page.update();
      },
      addNote: (form) => server.call("addNote", { ...inFile, ...readNoteForm(form) }),
      finish: async () => {
        await this.#place.save();
        const { change } = await server.call("logReading", { id: book.id, finished: true });
        offerUndo(server, `Finished "${book.title}".`, change);
      },
    };
  }
}

module.exports = { Reader };
