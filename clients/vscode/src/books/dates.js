// A date that may lack its day or month, as it is shown and as it is typed back.

const MONTHS = Array.from({ length: 12 }, (_, index) =>
  new Date(2000, index).toLocaleString("en", { month: "long" }),
);

/**
 * "2009", "March 2009" or "March 14, 2009": as much as is known.
 * @param {string} date
 */
function partialDate(date) {
  const [year, month, day] = date.split("-");
  if (!month) return year;
  return `${MONTHS[Number(month) - 1]} ${day ? `${Number(day)}, ` : ""}${year}`;
}

/**
 * Takes a month's name, whole or cut short, with the day on either side. Anything else goes as it
 * was typed, for the server to take or refuse.
 * @param {string} typed
 */
function typedDate(typed) {
  const [, before, name, after, year] =
    /^(?:(\d\d?)\.? +)?([a-z]{3,})\.?,? +(?:(\d\d?)(?:st|nd|rd|th)?,? +)?(\d{4})$/i.exec(typed) ??
    [];
  const month = MONTHS.findIndex((one) => name && one.toLowerCase().startsWith(name.toLowerCase()));
  if (month < 0 || (before && after)) return typed;
  const parts = [String(month + 1), before ?? after].filter(Boolean);
  return [year, ...parts.map((part) => part.padStart(2, "0"))].join("-");
}

module.exports = { partialDate, typedDate };
