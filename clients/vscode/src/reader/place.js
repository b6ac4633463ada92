const { attempt, isKind } = require("../ui/alerts");

/** Each save is a change in the history, which one for every page would flood. */
const SAVE_INTERVAL = 5 * 60_000;
const UNSAVED = "reader.unsaved";

/** @typedef {{id: number, uid: string, file?: string | null, percent: number} & Spot} Position */

/** Tells the server how far a book has been read. Until then the position outlives the window. */
class Place {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #server;
  #memory;

  /**
   * @param {import("../server/server").Server} server
   * @param {import("vscode").Memento} memory
   */
  constructor(server, memory) {
    this.#server = server;
    this.#memory = memory;
    attempt(() => this.save());
  }

  /** @param {Position} position */
  move(position) {
    this.#memory.update(UNSAVED, position);
    this.#timer ??= setTimeout(() => attempt(() => this.save()), SAVE_INTERVAL);
  }

  async save() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const position = /** @type {Position | undefined} */ (this.#memory.get(UNSAVED));
    if (!position) return;
    await this.#log(position).catch((error) => {
      if (!isKind(error, "notFound")) throw error;
    });
    // A page that was turned meanwhile has set the timer again, and is still to be saved.
    if (!this.#timer) this.#memory.update(UNSAVED, undefined);
  }

  dispose() {
    clearTimeout(this.#timer);
  }

  /** @param {Position} position */
  async #log({ id, uid, file, page: filePage, offset: fileOffset, percent }) {
    const { book } = await this.#server.call("getBook", { id });
    // The settings may name another library by now.
    if (book.uid !== uid) return;
    // Looking something up in a finished book does not start it again.
    if (book.status === "read" || book.status === "abandoned") {
      const progress = { ...book.progress, filePage, fileOffset, file };
      await this.#server.call("updateBook", { id, progress });
    } else {
      const place = { filePage, fileOffset, file, percent: Math.round(10 * percent) / 10 };
      await this.#server.call("logReading", { id, ...place });
    }
  }
}

module.exports = { Place };
