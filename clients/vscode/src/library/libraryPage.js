const vscode = require("vscode");
const { coverQueries } = require("../books/covers");
const { nameQueries } = require("../books/suggestions");
const { Latest } = require("../server/latest");
const { readPages } = require("../server/paging");
const { pickName, rename } = require("../tidying/names");
const { isKind, runCommand } = require("../ui/alerts");
const { Page } = require("../ui/page");
const { bulkActions } = require("./bulkEdits");
const { openTarget } = require("./hits");
const { libraryHtml } = require("./libraryHtml");
const { EVERYTHING, readItems } = require("./query");
const { listRow } = require("./rowsHtml");
const { readShelfGroups } = require("./shelfGroups");
const { namedShelf } = require("./shelves");

/**
 * @typedef {import("./query").Query} Query
 * @typedef {import("./shelfGroups").ShelfGroup} ShelfGroup
 *
 * @typedef {object} Listing What the server has said of a query.
 * @property {Query} query
 * @property {"grid" | "table" | "hits"} layout
 * @property {string} key Differs between lists, which keep neither scrolling nor selection.
 * @property {number} version Differs whenever the rows may.
 * @property {number} total
 * @property {string | null} [correctedQuery]
 * @property {number} [unindexed]
 * @property {string} [error] Why a filter was refused.
 */

/** The tab that shows the whole library. */
class LibraryPage {
  /** @type {Query} */
  #query;
  /** @type {Listing | undefined} */
  #listing;
  /** @type {ShelfGroup[]} */
  #groups = [];
  #version = 0;
  #counting = new Latest();
  #shelving = new Latest();
  #page;
  #server;
  #index;
  #subscriptions;

  /**
   * @param {vscode.ExtensionContext} context
   * @param {import("../server/server").Server} server
   * @param {import("./fileIndex").FileIndex} index
   */
  constructor(context, server, index) {
    this.#server = server;
    this.#index = index;
    this.#page = new Page(context, "library", {
      hasScript: true,
      content: () => this.#content(),
      reload: () => this.#reload(),
      restore: (query) => (this.#query = query),
    });
    const { layout, sort, descending } = { ...EVERYTHING, ...Object(this.#page.lastState) };
    this.#query = { ...EVERYTHING, layout, sort, descending };
    const updateHits = () => this.#query.text && this.#page.invalidate();
    this.#subscriptions = vscode.Disposable.from(
      server.watch(["books", "settings"], () => this.#page.invalidate()),
      server.watch(["notes"], updateHits),
      index.onDidChange(updateHits),
    );
  }

  /** @param {Partial<Query>} [query] Takes the place of the search, shelf and filters. */
  async show(query) {
    const { layout, sort, descending } = this.#query;
    if (query) this.#query = { ...EVERYTHING, layout, sort, descending, ...query };
    await this.#reload();
    this.#page.show();
  }

  dispose() {
    this.#subscriptions.dispose();
  }

  async #reload() {
    const shelve = async () => {
      const groups = await this.#shelving.run((token) => readShelfGroups(this.#server, token));
      this.#groups = groups ?? this.#groups;
      this.#page.update();
    };
    await Promise.all([this.#change({}), shelve()]);
  }

  /** @param {Partial<Query>} change */
  async #change(change) {
    const query = (this.#query = { ...this.#query, ...change });
    const isSearch = query.text.trim() !== "";
    if (isSearch) this.#index.update();
    const found = await this.#counting.run((token) =>
      readItems(this.#server, query, { offset: 0, limit: 0 }, token).catch((error) => {
        if (!isKind(error, "invalidParams")) throw error;
        return { total: 0, error: error.message };
      }),
    );
    if (!found) return;
    const { layout, ...list } = query;
    const key = JSON.stringify({ ...list, shelf: list.shelf.id });
    const version = ++this.#version;
    this.#listing = { ...found, query, key, version, layout: isSearch ? "hits" : layout };
    this.#page.update();
  }

  /** @returns {import("../ui/page").Content | undefined} */
  #content() {
    const listing = this.#listing;
    if (!listing) return undefined;
    return {
      subject: "library",
      title: "Library",
      state: this.#query,
      body: libraryHtml(this.#query, listing, this.#groups, this.#index.isRunning),
      queries: {
        ...coverQueries(this.#server),
        ...nameQueries(this.#server),
        ...this.#listQueries(listing),
      },
      actions: { ...this.#queryActions(), ...bulkActions(this.#server), ...this.#otherActions() },
    };
  }

  /**
   * @param {Listing} listing
   * @returns {import("../ui/page").Queries}
   */
  #listQueries({ query, layout }) {
    const server = this.#server;
    return {
      rows: async ({ offset, limit }, token) => {
        const { items } = await readItems(server, query, { offset: +offset, limit: +limit }, token);
        return items.map((item) => listRow(item, layout));
      },
      ids: async ({ start, end }, token) => {
        const { items } = await readPages(
          (window) => readItems(server, query, { ...window, select: [] }, token),
          Number(start),
          Number(end),
        );
        return items.map(({ book }) => book.id);
      },
    };
  }

  /** @returns {import("../ui/page").Actions} */
  #queryActions() {
    const set = (/** @type {keyof Query} */ name) => (/** @type {Values} */ control) =>
      this.#change({ [name]: control.value });
    const reverse = () => this.#change({ descending: !this.#query.descending });
    return {
      search: set("text"),
      scope: set("scope"),
      sort: set("sort"),
      layout: set("layout"),
      reverse,
      sortColumn: (column) => (column.value === this.#query.sort ? reverse : set("sort"))(column),
      filter: ({ name, value }) =>
        this.#change({ filters: { ...this.#query.filters, [name]: value.trim() } }),
      showAll: () => this.show({}),
      shelf: ({ id }) => {
        const shelf = this.#groups.flatMap(({ shelves }) => shelves).find((one) => one.id === id);
        return shelf && this.#showShelf(shelf);
      },
      pickShelf: async (button) => {
        const kind = button.kind === "tag" ? "tag" : "series";
        const name = await pickName(this.#server, kind, "Show a Shelf");
        if (name) await this.#showShelf(namedShelf(kind, name));
      },
    };
  }

  /** @returns {import("../ui/page").Actions} */
  #otherActions() {
    return {
      command: ({ name }) => runCommand(name),
      open: openTarget,
      rename: async () => {
        const { label, filter } = this.#query.shelf;
        const kind = filter.tag ? "tag" : "series";
        const name = await rename(this.#server, kind, label);
        if (name) await this.#change({ shelf: namedShelf(kind, name) });
      },
    };
  }

  /**
   * A series is listed in its own order.
   * @param {import("./shelves").Shelf} shelf
   */
  #showShelf(shelf) {
    if (shelf.filter.series) return this.#change({ shelf, sort: "series", descending: false });
    const { sort, shelf: last } = this.#query;
    return this.#change({ shelf, sort: last.filter.series && sort === "series" ? "title" : sort });
  }
}

module.exports = { LibraryPage };
