const { coverSource, findCover } = require("../books/covers");

/** A cover may need a lookup, and a page's own cover must not queue behind a hundred of them. */
const MOST_AT_ONCE = 3;
/** By then a service may be back, or the server's cache may have dropped the file. */
const LIFETIME = 10 * 60_000;

/** The paths of the covers in the side views, fetched a few at a time. */
class Thumbnails {
  /** @type {Map<string, {path: string | null, until: number}>} */
  #paths = new Map();
  /** @type {Map<string, {id: number, listeners: Map<string, (path: string) => void>}>} */
  #wanted = new Map();
  /** @type {Set<string>} */
  #fetching = new Set();
  #server;

  /** @param {import("../server/server").Server} server */
  constructor(server) {
    this.#server = server;
  }

  /**
   * The path if it is known. Otherwise it is fetched, and the row's newest listener is told.
   * @param {Almanac.Book} book
   * @param {string} rowId
   * @param {(path: string) => void} listener
   */
  get(book, rowId, listener) {
    const key = `${book.uid} ${coverSource(book)}`;
    const known = this.#paths.get(key);
    if (!coverSource(book) || Date.now() < (known?.until ?? 0)) return known?.path;
    const listeners = this.#wanted.get(key)?.listeners ?? new Map();
    this.#wanted.set(key, { id: book.id, listeners: listeners.set(rowId, listener) });
    this.#fetchNext();
    return known?.path;
  }

  async #fetchNext() {
    if (this.#fetching.size >= MOST_AT_ONCE) return;
    const next = [...this.#wanted].find(([key]) => !this.#fetching.has(key));
    if (!next) return;
    const [key, { id, listeners }] = next;
    this.#fetching.add(key);
    const { path } = await findCover(this.#server, { id });
    this.#paths.set(key, { path, until: Date.now() + LIFETIME });
    this.#wanted.delete(key);
    this.#fetching.delete(key);
    if (path) for (const listener of listeners.values()) listener(path);
    this.#fetchNext();
  }
}

module.exports = { Thumbnails };
