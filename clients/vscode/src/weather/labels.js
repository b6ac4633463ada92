// How places and weather are worded in lists and on pages.

const { joined } = require("../ui/text");

/**
 * "Texas, United States".
 * @param {Almanac.Place} place
 */
function areaOf({ name, region, country, countryCode }) {
  return joined([region !== name && region, country ?? countryCode], ", ");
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
        forecast.attribution.text,
      ]
    : [error?.message];
  return joined([joined([city.name, areaOf(city)], ", "), ...lines], "\n");
}

module.exports = { areaOf, degrees, glance, summary };
