// Reading one page of a book's file.

const { dataUrl } = require("../books/covers");
const { isKind } = require("../ui/alerts");
const { imageWidth } = require("./zoom");

/**
 * A PDF's page has an image, and an EPUB's section only text.
 * @typedef {Almanac.Methods["getPage"]["result"] & {image?: string}} Sheet
 */

/**
 * A page past the end gives the last one: a note may be older than the file.
 * @param {import("../server/server").Server} server
 * @param {{id: number, file?: string | null, page: number, zoom: string}} wanted
 * @param {import("../server/connection").CallOptions} options
 * @returns {Promise<Sheet>}
 */
async function readSheet(server, { id, file, page, zoom }, options) {
  const width = imageWidth(zoom);
  const read = (/** @type {number} */ number) =>
    server.read("getPage", { id, file, page: number, width }, options);
  const sheet = await read(page).catch((error) => {
    if (!isKind(error, "invalidParams") || !error.pages) throw error;
    return read(error.pages);
  });
  return { ...sheet, image: await dataUrl(sheet) };
}

/**
 * Has the server draw the next page while this one is read. A failure shows when it is turned to.
 * @param {import("../server/server").Server} server
 * @param {number} id
 * @param {Sheet} sheet
 * @param {string} zoom
 */
function drawAhead(server, id, { file, page, pages, image }, zoom) {
  if (!image || page === pages) return;
  server.read("getPage", { id, file, page: page + 1, width: imageWidth(zoom) }).catch(() => {});
}

module.exports = { drawAhead, readSheet };
