// The sections of a book's page for its files and its other editions.

const { html } = require("../ui/html");
const { editionText, fileName, readableFiles } = require("./labels");

/** @param {Almanac.Book} book */
function filesHtml(book) {
  const readable = readableFiles(book);
  const rows = book.files.map((file) => {
    const button = buttonFor(html`data-file="${file.uid}"`, fileName(file));
    return html`<li id="file-${file.uid}">
      <span title="${file.url}" dir="auto">${fileName(file)}</span>
      ${readable.includes(file) && [button("read", "Read"), button("openFile", "Open")]}
      ${button("removeFile", "Unlink")}
    </li>`;
  });
  return html`<section id="files" ${rows.length === 0 && "hidden"}>
    <h2>Files</h2><ul class="copies">${rows}</ul>
  </section>`;
}

/**
 * @param {Almanac.Book} book
 * @param {import("./fieldEditing").FieldEditors} editors
 */
function editionsHtml(book, editors) {
  if (!editors.isShown("editions")) return undefined;
  const rows = book.editions.map((edition) => {
    const button = buttonFor(html`data-edition="${edition.uid}"`, editionText(edition));
    return html`<li id="edition-${edition.uid}">
      <span dir="auto">${editionText(edition)}</span>
      ${button("splitEdition", "Split Off")} ${button("removeEdition", "Remove")}
    </li>`;
  });
  return html`<section id="editions">
    <h2>Other editions</h2>${editors.html("editions", html`<ul class="copies">${rows}</ul>`)}
  </section>`;
}

/**
 * @param {import("../ui/html").Markup} data
 * @param {string} subject
 */
function buttonFor(data, subject) {
  return (/** @type {string} */ action, /** @type {string} */ label) =>
    html`<button class="link" data-action="${action}" ${data}
      aria-label="${label}: ${subject}">${label}</button>`;
}

module.exports = { editionsHtml, filesHtml };
