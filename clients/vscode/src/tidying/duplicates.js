// Books that look alike: side by side, to merge or keep apart.

const { coverHtml } = require("../books/covers");
const { FIELD_NAMES, fieldLabel, fieldText } = require("../books/fields");
const { emptyHtml } = require("../ui/controls");
const { html } = require("../ui/html");
const { counted, shortened } = require("../ui/text");
const { offerUndo } = require("../ui/undo");

/** @typedef {import("../server/server").Server} Server */

/** These are shown even where the books agree. */
const IDENTIFYING = ["authors", "publisher", "published", "isbn"];
const IN_HEADING = ["title", "coverUrl"];

/** @param {Almanac.DuplicateGroup[]} groups */
function duplicatesHtml(groups) {
  if (groups.length === 0) return emptyHtml("No duplicates", "No two books look like one.");
  return html`
    <p class="quiet">
      Merging keeps one book's values, and fills its empty fields from the rest. All notes, tags and
      readings are kept. Values that clash are marked.
    </p>
    ${groups.map(groupHtml)}`;
}

/** @param {Almanac.DuplicateGroup} group */
function groupHtml({ books, kind, reason }) {
  const ids = books.map(({ id }) => id).join();
  const heads = books.map(
    (book) => html`<th scope="col"><div class="book">
      ${coverHtml(book, book.id)}
      <button class="link" data-action="showBook" data-id="${book.id}"
        dir="auto">${book.title}</button>
    </div></th>`,
  );
  const merges = books.map(
    ({ id }) => html`<td>
      <button data-action="merge" data-id="${id}" data-ids="${ids}">Merge into This One</button>
    </td>`,
  );
  return html`<section id="group-${ids}" class="group">
    <header>
      <h2>${kind === "sameEdition" ? "The same edition" : "Editions of one work"}</h2>
      <p class="quiet">${reason}</p>
      <button data-action="keepApart" data-ids="${ids}">Keep Apart</button>
    </header>
    <div class="scroller"><table>
      <thead><tr><td></td>${heads}</tr></thead>
      <tbody>${FIELD_NAMES.map((name) => fieldHtml(name, books))}</tbody>
      <tfoot><tr><td></td>${merges}</tr></tfoot>
    </table></div>
  </section>`;
}

/**
 * @param {Almanac.BookField} name
 * @param {Almanac.Book[]} books
 */
function fieldHtml(name, books) {
  const texts = books.map((book) => fieldText(name, book[name]));
  const isSame = new Set(texts).size === 1;
  if (IN_HEADING.includes(name) || (isSame && !(texts[0] && IDENTIFYING.includes(name)))) return "";
  // Every book has a key of its own, and both find the merged one.
  const isClash = new Set(texts.filter(Boolean)).size > 1 && name !== "citationKey";
  const cells = texts.map((text) => html`<td dir="auto">${shortened(text, 160) || "–"}</td>`);
  return html`<tr class="${isClash && "differs"}">
    <th scope="row">${fieldLabel(name)}</th>${cells}
  </tr>`;
}

/**
 * @param {Server} server
 * @param {number} keptId
 * @param {number[]} ids
 */
async function mergeBooks(server, keptId, ids) {
  const others = ids.filter((id) => id !== keptId);
  const { book, change } = await server.call("mergeBooks", { ids: [keptId, ...others] });
  offerUndo(server, `Merged ${counted(ids.length, "book")} into "${book.title}".`, change);
}

/**
 * @param {Server} server
 * @param {number[]} ids
 */
async function keepApart(server, ids) {
  const { change } = await server.call("markDistinct", { ids });
  offerUndo(server, `These ${counted(ids.length, "book")} are now kept apart.`, change);
}

module.exports = { duplicatesHtml, keepApart, mergeBooks };
