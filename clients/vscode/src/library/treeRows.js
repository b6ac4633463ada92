// The rows of the Library view.

const vscode = require("vscode");
const { STATUSES, authorsOf } = require("../books/labels");
const { grouped, joined } = require("../ui/text");
const { HIT_ICONS, hitPlace, targetOf } = require("./hits");

/**
 * @typedef {import("./shelves").Shelf} Shelf
 * @typedef {vscode.TreeItem & {id: string, shelf?: Shelf, book?: Almanac.Book}} Row
 */

/**
 * @param {Shelf} shelf
 * @returns {Row}
 */
function shelfRow(shelf) {
  const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  const isOpen = shelf.filter.favorite || shelf.filter.status === "reading";
  return {
    id: shelf.id,
    label: shelf.label,
    description: grouped(shelf.total ?? 0),
    iconPath: new vscode.ThemeIcon(shelf.icon),
    collapsibleState: isOpen ? Expanded : Collapsed,
    contextValue: "shelf",
    shelf,
  };
}

/**
 * @param {Almanac.Book} book
 * @param {string} listId
 * @returns {Row}
 */
function bookRow(book, listId) {
  const percent = book.status === "reading" ? (book.progress?.percent ?? null) : null;
  const share = percent !== null && `${Math.round(percent)}%`;
  const facts = [book.title, authorsOf(book), book.status && STATUSES[book.status], share];
  return {
    id: `${listId}/${book.id}`,
    label: book.title,
    description: joined([share, joined([book.favorite && "★", authorsOf(book)], " ")]),
    tooltip: joined(facts, "\n"),
    accessibilityInformation: { label: joined([...facts, book.favorite && "favourite"], ", ") },
    iconPath: book.favorite
      ? new vscode.ThemeIcon("star-full", new vscode.ThemeColor("charts.yellow"))
      : new vscode.ThemeIcon("book"),
    contextValue: book.fileUrl ? "bookWithFile" : "book",
    command: { command: "almanac.showBook", title: "Show Book", arguments: [book.id] },
    book,
  };
}

/**
 * A note or a passage that a search found.
 * @param {import("./query").Item} item
 * @param {string} listId
 * @returns {Row}
 */
function hitRow(item, listId) {
  const { book, note, kind = "book", page, snippet = "" } = item;
  const place = joined([book.title, hitPlace(item)]);
  return {
    id: `${listId}/${book.id}/${kind}-${note?.id ?? page}`,
    label: snippet,
    description: place,
    tooltip: `${snippet}\n${place}`,
    iconPath: new vscode.ThemeIcon(HIT_ICONS[kind]),
    command: { command: "almanac.openHit", title: "Open", arguments: [targetOf(item)] },
  };
}

/**
 * @param {string} listId
 * @param {number} remaining
 * @returns {Row}
 */
function moreRow(listId, remaining) {
  return {
    id: `${listId}/more-${remaining}`,
    label: "Show more",
    description: `${grouped(remaining)} left`,
    iconPath: new vscode.ThemeIcon("ellipsis"),
    command: { command: "almanac.showMore", title: "Show More", arguments: [listId] },
  };
}

module.exports = { bookRow, hitRow, moreRow, shelfRow };
