// One of a book's files, as the reader asks the server for it.

const { dataUrl } = require("../books/covers");
const { readPages } = require("../server/paging");
const { isKind } = require("../ui/alerts");

/** Find counts any more, but neither marks nor visits them. */
const MOST_MATCHES = 10_000;

/**
 * @typedef {import("../server/server").Server} Server
 *
 * @typedef {object} BookFile
 * @property {string | null} uid
 * @property {boolean} isPdf
 * @property {number} pages
 * @property {Almanac.OutlineEntry[]} outline
 */

/**
 * Fetches the file if need be, and has its first page drawn. A note may be older than the file, so
 * that page may be past the end.
 * @param {Server} server
 * @param {{id: number, file?: string, page: number, width: number}} wanted
 * @param {import("../server/connection").CallOptions} options
 * @returns {Promise<BookFile>}
 */
async function openBookFile(server, wanted, options) {
  const read = (/** @type {number} */ page) =>
    server.read("getPage", { ...wanted, page, include: ["words"] }, options);
  const { file, words, pages, outline } = await read(wanted.page).catch((error) => {
    if (!isKind(error, "invalidParams") || !error.pages) throw error;
    return read(error.pages);
  });
  return { uid: file, isPdf: words !== null, pages, outline };
}

/**
 * What the reader's script asks for.
 * @param {Server} server
 * @param {number} id
 * @param {BookFile} file
 * @param {number} width
 * @returns {import("../ui/page").Queries}
 */
function fileQueries(server, id, { uid: file, isPdf }, width) {
  /**
   * @param {string} page
   * @param {("html" | "words")[]} parts
   * @param {import("vscode").CancellationToken} token
   */
  const read = (page, parts, token) => {
    const params = { id, file, page: Number(page), width };
    return server.read("getPage", { ...params, include: [...parts, "quotes"] }, { token });
  };
  return {
    page: async ({ page }, token) => {
      const data = await read(page, [isPdf ? "words" : "html"], token);
      return { ...data, outline: [], image: isPdf ? await dataUrl(data) : undefined };
    },
    quotes: async ({ page }, token) => (await read(page, [], token)).quotes,
    find: ({ query }, token) => {
      const readMatches = async (/** @type {import("../server/paging").Window} */ window) => {
        const found = await server.read("findInFile", { id, file, query, ...window }, { token });
        return { items: found.matches, total: found.total };
      };
      return readPages(readMatches, 0, MOST_MATCHES);
    },
  };
}

module.exports = { fileQueries, openBookFile };
