// How places and weather are worded in lists and on pages.

const { counted, joined } = require("../ui/text");

/**
 * The user's own name for it, if there is one.
 * @param {Almanac.Place & {label?: string | null}} place
 */
function nameOf({ name, label }) {
  return label ?? name;
}

/**
 * The time on the city's clocks, which is what precedes the instant's offset.
 * @param {string} instant
 * @param {string} language
 * @param {"short"} [weekday]
 */
function localTime(instant, language, weekday) {
  /** @type {Intl.DateTimeFormatOptions} */
  const format = { timeZone: "UTC", weekday, hour: "numeric", minute: "2-digit" };
  const time = new Date(`${instant.slice(0, 19)}Z`);
  try {
    return time.toLocaleString(language, format);
  } catch {
    return time.toLocaleString("en", format);
  }
}

/**
 * "Texas, United States".
 * @param {Almanac.Place & {label?: string | null}} place
 */
function areaOf({ name, label, region, country, countryCode }) {
  return joined([label && name, region !== name && region, country ?? countryCode], ", ");
}

/**
 * "12°", or "12°C" with a unit.
 * @param {number | null} temperature
 */
function degrees(temperature, unit = "°") {
  return temperature === null ? "–" : `${Math.round(temperature)}${unit}`;
}

/**
 * "⛅ 12°C". A forecast that is too old has nothing to say of the present.
 * @param {Almanac.Forecast} forecast
 */
function glance({ now, units }) {
  return now
    ? `${now.icon} ${degrees(now.temperature, units.temperature)}`
    : `?${units.temperature}`;
}

/**
 * "3 hours old", or nothing for a fresh forecast.
 * @param {Almanac.Forecast | null} forecast
 */
function ageOf(forecast) {
  if (!forecast?.stale) return "";
  const minutes = Math.max(1, Math.floor((Date.now() - Date.parse(forecast.fetchedAt)) / 60_000));
  if (minutes < 120) return `${counted(minutes, "minute")} old`;
  const hours = Math.floor(minutes / 60);
  return `${hours < 48 ? counted(hours, "hour") : counted(Math.floor(hours / 24), "day")} old`;
}

/**
 * Whether the city's silence may hide a warning.
 * @param {import("./forecasts").Entry} entry
 */
function isUnchecked({ forecast, error }) {
  return forecast ? forecast.alerts?.coverage === "unavailable" : Boolean(error);
}

/**
 * A tooltip's text.
 * @param {import("./forecasts").Entry} entry
 */
function summary({ city, forecast, error }) {
  const lines = forecast
    ? [
        joined([glance(forecast), forecast.now?.description], " "),
        joined([forecast.now?.timeText, ageOf(forecast)]),
        isUnchecked({ city, forecast, error }) && "Warnings could not be checked.",
        forecast.alerts?.coverage === "notCovered" && "No warning service covers this place.",
        ...(forecast.alerts?.items.map(({ event }) => `Warning: ${event}`) ?? []),
        forecast.attribution.text,
      ]
    : [error?.message];
  return joined([joined([nameOf(city), areaOf(city)], ", "), ...lines], "\n");
}

module.exports = { ageOf, areaOf, degrees, glance, isUnchecked, localTime, nameOf, summary };
