/** Text that is HTML already. Only `html` makes it. */
class Markup {
  /** @param {string} source */
  constructor(source) {
    this.source = source;
  }
}

/** @typedef {Markup | string | number | false | null | undefined} Piece */

/**
 * A template tag that escapes every value but other templates, so that no title or note can become
 * markup. Arrays are joined; false, null and undefined leave nothing.
 * @param {TemplateStringsArray} strings
 * @param {(Piece | Piece[])[]} values
 */
function html(strings, ...values) {
  const escaped = values.map((value) => [value].flat().map(sourceOf).join(""));
  return new Markup(String.raw({ raw: strings }, ...escaped));
}

/** @param {Piece} piece */
function sourceOf(piece) {
  if (piece instanceof Markup) return piece.source;
  if (piece === false || piece === null || piece === undefined) return "";
  return String(piece).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

module.exports = { Markup, html };
