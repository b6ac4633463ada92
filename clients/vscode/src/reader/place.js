const { attempt, isKind } = require("../ui/alerts");

/** Each save is a change in the history, which one for every page would flood. */
const SAVE_INTERVAL = 5 * 60_000;

/** @typedef {{id: number, page: number, pages: number}} Position */

/** Tells the server how far a book has been read. */
class Place {
  /** @type {Position | undefined} */
  unsaved;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #server;

  /** @param {import("../server/server").Server} server */
  constructor(server) {
    this.#server = server;
  }

  /** @param {Position} position */
  move(position) {
    this.unsaved = position;
    this.#timer ??= setTimeout(() => attempt(() => this.save()), SAVE_INTERVAL);
  }

  async save() {
    const position = this.unsaved;
    this.forget();
    if (!position) return;
    const { id, page: filePage, pages } = position;
    try {
      const { book } = await this.#server.call("getBook", { id });
      // Looking something up in a finished book does not start it again.
      if (book.status === "read" || book.status === "abandoned") {
        await this.#server.call("updateBook", { id, progress: { ...book.progress, filePage } });
      } else {
        const percent = Math.round((100 * filePage) / pages);
        await this.#server.call("logReading", { id, filePage, percent });
      }
    } catch (error) {
      if (!isKind(error, "notFound")) throw error;
    }
  }

  forget() {
    clearTimeout(this.#timer);
    this.#timer = this.unsaved = undefined;
  }
}

module.exports = { Place };
