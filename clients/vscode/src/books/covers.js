// Covers, which no page waits for, and which it does without when they cannot be had.

const { createHash } = require("node:crypto");
const { readFile } = require("node:fs/promises");
const { Reported, isKind, messageOf } = require("../ui/alerts");
const { html } = require("../ui/html");

/**
 * @typedef {import("../server/server").Server} Server
 * @typedef {Almanac.Methods["getCover"]["params"]} CoverParams
 */

/** As many as page.css has. */
const JACKET_COLOURS = 8;

/**
 * @param {Server} server
 * @param {CoverParams} params
 * @param {import("vscode").CancellationToken} [token]
 */
async function findCover(server, params, token) {
  try {
    return await server.read("getCover", params, { token });
  } catch (error) {
    const isExpected = error instanceof Reported || isKind(error, "cancelled");
    if (!isExpected) server.log.appendLine(`No cover: ${messageOf(error)}`);
    return { path: null, mimeType: null };
  }
}

/**
 * A page gets its images as data, so it needs no access to files, here or on a remote machine.
 * @param {{path: string | null, mimeType: string | null}} image
 */
async function dataUrl({ path, mimeType }) {
  return path ? `data:${mimeType};base64,${await readFile(path, "base64")}` : undefined;
}

/**
 * What a page needs for its <book-cover> elements.
 * @param {Server} server
 * @returns {import("../ui/page").Queries}
 */
function coverQueries(server) {
  return {
    cover: async ({ id }, token) => dataUrl(await findCover(server, { id: Number(id) }, token)),
  };
}

/**
 * Changes when the book's cover may have, and is empty if it can have none.
 * @param {Almanac.BookInfo} book
 */
function coverSource({ coverUrl, isbn, fileUrl }) {
  return coverUrl ?? `${isbn ?? ""}${fileUrl ?? ""}`;
}

/**
 * A plain jacket with the title on it, until the cover comes into view.
 * @param {Almanac.BookInfo} book
 * @param {number | "" | undefined} id Empty for a book that is not saved, and none for no cover.
 */
function coverHtml(book, id) {
  const colour = createHash("sha256").update(book.title).digest()[0] % JACKET_COLOURS;
  return html`<book-cover book="${id}" source="${id !== undefined && coverSource(book)}"
    aria-hidden="true">
    <span class="jacket" data-colour="${colour}" data-title="${book.title}"
      data-initial="${/[\p{L}\p{N}]/u.exec(book.title)?.[0]}"
      data-author="${book.authors[0]}"></span>
  </book-cover>`;
}

module.exports = { coverHtml, coverQueries, coverSource, dataUrl, findCover };
