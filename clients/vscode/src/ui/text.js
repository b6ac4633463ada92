/**
 * VS Code reads `[label](command:…)` in a notification as a link, and `$(name)` in a label as an
 * icon. A zero-width space keeps a title that holds either as the text it is.
 * @param {string} text
 */
function literal(text) {
  return text.replace(/([\]$])\(/g, "$1\u200b(");
}

/**
 * Joins the parts that are there.
 * @param {(string | null | undefined | false)[]} parts
 */
function joined(parts, separator = " · ") {
  return parts.filter(Boolean).join(separator);
}

/** @param {number} number */
function grouped(number) {
  return number.toLocaleString("en");
}

/**
 * "1 book", "1,200 books".
 * @param {number} number
 * @param {string} noun
 */
function counted(number, noun) {
  return `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
}

module.exports = { counted, grouped, joined, literal };
