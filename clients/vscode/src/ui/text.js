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

/**
 * "Mar 14, 2026, 12:00 PM", in this machine's time zone.
 * @param {string} instant
 */
function dateAndTime(instant) {
  return new Date(instant).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
}

/**
 * @param {string} text
 * @param {number} length
 */
function shortened(text, length) {
  const start = [...text.slice(0, 2 * length)].slice(0, length).join("");
  return start === text ? text : `${start.trimEnd()}…`;
}

module.exports = { counted, dateAndTime, grouped, joined, literal, shortened };
