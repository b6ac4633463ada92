// How places and weather are worded in lists and on pages.

const { joined } = require("../ui/text");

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
 * "⛅ 12°C".
 * @param {Almanac.Forecast} forecast
 */
function glance({ current, units }) {
  return `${current.icon} ${degrees(current.temperature, units.temperature)}`;
}

/**
 * A tooltip's text.
 * @param {import("./forecasts").Entry} entry
 */
function summary({ city, forecast, error }) {
  const lines = forecast
    ? [
        `${glance(forecast)} ${forecast.current.description}`,
        joined([forecast.current.timeText, forecast.stale && "out of date"]),
        ...(forecast.alerts?.items.map(({ event }) => `Warning: ${event}`) ?? []),
        forecast.attribution.text,
      ]
    : [error?.message];
  return joined([joined([nameOf(city), areaOf(city)], ", "), ...lines], "\n");
}

module.exports = { areaOf, degrees, glance, localTime, nameOf, summary };
