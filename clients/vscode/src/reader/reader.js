const { downloaded, offerToAttach } = require("../books/files");
const { readableFiles } = require("../books/labels");
const { allNotes } = require("../books/notes");
const { Latest } = require("../server/latest");
const { attempt, isKind, runCommand } = require("../ui/alerts");
const { withProgress } = require("../ui/dialogs");
const { Page } = require("../ui/page");
const { offerUndo } = require("../ui/undo");
const { fileQueries, openBookFile } = require("./bookFile");
const { Place } = require("./place");
const { readerHtml } = require("./readerHtml");
const { formId, noteActions } = require("./readerNotes");
const { imageWidth, nextZoom } = require("./zoom");

/**
 * @typedef {object} Sight What the script reports of the window, besides its spot.
 * @property {number} [end] The offset at its lower edge.
 * @property {number} [percent]
 * @property {string} [label]
 * @property {boolean} [isLooking] At a note or a match, away from where reading stopped.
 * @property {boolean} [hasTrail]
 *
 * @typedef {object} Opened
 * @property {Almanac.Book} book
 * @property {Almanac.Note[]} notes
 * @property {import("./bookFile").BookFile} file
 * @property {Spot & Sight} place
 * @property {number} jump Differs whenever the script is to go to the place.
 *
 * @typedef {{imageZoom: string, textZoom: string, width: string, panel: string}} View
 * @typedef {{id: number, file?: string | null, isLooking?: boolean} & Partial<Spot>} Target
 */

/** @type {View} */
const FIRST_VIEW = { imageZoom: "width", textZoom: "100", width: "medium", panel: "contents" };

/** The tab that shows a book's PDF or EPUB. */
class Reader {
  /** @type {Opened | undefined} */
  #opened;
  /** @type {Target | undefined} What a restored tab is to show. */
  #restored;
  #jumps = 0;
  #opening = new Latest();
  #reloading = new Latest();
  /** @type {View} */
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
      restore: (target) => (this.#restored = target),
      onLeave: () => this.#place.save(),
    });
    this.#view = { ...FIRST_VIEW, ...Object(this.#page.lastState).view };
    this.#subscription = server.watch(["books", "notes"], () => this.#page.invalidate());
  }

  get activeBook() {
    return this.#page.isActive ? this.#opened?.book : undefined;
  }

  /** @param {Target} target Without a page, where reading stopped. */
  async show(target) {
    this.#restored = undefined;
    await this.#place.save();
    if (await this.#open({ ...target, isLooking: Boolean(target.page) })) this.#page.show();
  }

  dispose() {
    this.#place.dispose();
    this.#subscription.dispose();
  }

  /**
   * Resolves to whether the book has a file, or to nothing if a later call overtook this one.
   * @param {Target} target
   */
  async #open(target) {
    const server = this.#server;
    const { id } = target;
    const opened = await this.#opening.run(async () => {
      const { book } = await server.read("getBook", { id });
      if (!book.fileUrl) {
        offerToAttach(server, book);
        return false;
      }
      const { chosen, place } = startOf(book, target);
      const width = imageWidth(this.#view.imageZoom);
      const read = (options = {}) =>
        openBookFile(server, { id, file: chosen?.uid, page: place.page, width }, options);
      const isOnline = /^https?:/i.test(chosen?.url ?? book.fileUrl);
      const file = await (isOnline
        ? withProgress(`Fetching "${book.title}"`, read, downloaded)
        : read());
      place.page = Math.min(place.page, file.pages);
      return { book, notes: await allNotes(server, id), file, place, jump: ++this.#jumps };
    });
    if (!opened) return opened;
    [this.#opened, this.#restored] = [opened, undefined];
    return true;
  }

  async #reload() {
    const opened = this.#opened;
    try {
      let target = this.#restored;
      if (!target && opened) {
        const [{ id }, url] = [opened.book, urlOf(opened)];
        const news = await this.#reloading.run(() =>
          Promise.all([this.#server.read("getBook", { id }), allNotes(this.#server, id)]),
        );
        if (!news || opened !== this.#opened) return;
        [{ book: opened.book }, opened.notes] = news;
        if (urlOf(opened) !== url) target = { id };
      }
      if (target && (await this.#open(target)) === false) this.#page.close();
      this.#page.update();
    } catch (error) {
      if (this.#restored || isKind(error, "notFound")) this.#page.close();
      if (!isKind(error, "notFound")) throw error;
    }
  }

  /** @returns {import("../ui/page").Content | undefined} */
  #content() {
    const opened = this.#opened;
    if (!opened) return undefined;
    const { book, file } = opened;
    const { page, offset, isLooking } = opened.place;
    return {
      subject: `book ${book.id} ${urlOf(opened)} ${file.pages}`,
      title: `Reading ${book.title}`,
      state: { id: book.id, file: file.uid, page, offset, isLooking, view: this.#view },
      body: readerHtml(opened, this.#view, this.#page.drafts.get(formId(book))),
      queries: fileQueries(this.#server, book.id, file, imageWidth(this.#view.imageZoom)),
      actions: {
        ...this.#viewActions(opened),
        ...noteActions(this.#server, opened, this.#page),
        moved: (sight) => this.#follow(opened, sight),
        chooseFile: ({ value }) => this.show({ id: book.id, file: value }),
        showBook: () => runCommand("showBook", { id: book.id }),
        finish: async () => {
          await this.#place.save();
          const { change } = await this.#server.call("logReading", { id: book.id, finished: true });
          offerUndo(this.#server, `Finished "${book.title}".`, change);
        },
      },
    };
  }

  /**
   * @param {Opened} opened
   * @param {Values} sight
   */
  #follow(opened, sight) {
    const [page, offset, end, percent] = ["page", "offset", "end", "percent"].map(
      (key) => +sight[key],
    );
    const [isReading, hasTrail] = [sight.isReading, sight.hasTrail].map((flag) => flag === "true");
    const hasMoved = page !== opened.place.page || offset !== opened.place.offset;
    const isLooking = !isReading && (hasMoved || opened.place.isLooking);
    opened.place = { page, offset, end, percent, label: sight.label, isLooking, hasTrail };
    this.#page.update();
    if (!isReading) return;
    const { id, uid } = opened.book;
    this.#place.move({ id, uid, file: opened.file.uid, page, offset, percent });
    if (!this.#page.isActive) attempt(() => this.#place.save());
  }

  /**
   * @param {Opened} opened
   * @returns {import("../ui/page").Actions}
   */
  #viewActions({ file }) {
    const change = (/** @type {Partial<View>} */ view) => {
      this.#view = { ...this.#view, ...view };
      this.#page.update();
    };
    const zoom = (/** @type {string} */ value) =>
      change(file.isPdf ? { imageZoom: value } : { textZoom: Number(value) ? value : "100" });
    return {
      zoom: ({ value }) => zoom(value),
      zoomBy: ({ percent, by }) => {
        const next = nextZoom(Number(percent), Number(by));
        return next && zoom(next);
      },
      width: ({ value }) => change({ width: value }),
      showPanel: ({ value }) => change({ panel: value }),
      showFound: () => this.#view.panel && change({ panel: "found" }),
    };
  }
}

/** @param {Opened} opened */
function urlOf({ book, file }) {
  return book.files.find(({ uid }) => uid === file.uid)?.url ?? book.fileUrl;
}

/**
 * The file and the spot to open at. The place in one file says nothing of another.
 * @param {Almanac.Book} book
 * @param {Target} target
 */
function startOf(book, { file, page, offset = 0, length, isLooking }) {
  const { progress } = book;
  const find = (/** @type {string | null | undefined} */ wanted) =>
    readableFiles(book).find(({ uid }) => uid === wanted);
  if (page) return { chosen: find(file), place: { page, offset, length, isLooking } };
  const chosen = find(file) ?? find(progress?.file);
  const own = chosen ? chosen.uid === progress?.file : !progress?.file;
  const last = own ? progress : undefined;
  return { chosen, place: { page: last?.filePage || 1, offset: last?.fileOffset ?? 0 } };
}

module.exports = { Reader };
