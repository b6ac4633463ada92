// The tiles under a city's sky: rain, air, UV, sun and moon.

const { html } = require("../ui/html");
const { joined } = require("../ui/text");
const { rainChart } = require("./charts");
const { localTime } = require("./labels");

/** The lowest index of each of the World Health Organization's bands. */
const UV_BANDS = { Extreme: 11, "Very high": 8, High: 6, Moderate: 3, Low: 0 };

/**
 * @param {Almanac.Forecast} forecast
 * @param {string} language
 */
function tilesHtml({ now, days, air, minutes, units }, language) {
  const today = days.at(0);
  return html`<div class="tiles">
    ${minutes && rainHtml(minutes, units)} ${air && airHtml(air)}
    ${uvHtml(now?.uvIndex ?? null, today?.uvIndex ?? null)}
    ${today && now && sunHtml(today, now, language)} ${today && moonHtml(today.moon)}
  </div>`;
}

/**
 * @param {string} name
 * @param {string} heading
 * @param {import("../ui/html").Markup | string} value
 * @param {import("../ui/html").Markup | string | undefined} remark
 */
function tileHtml(name, heading, value, remark) {
  return html`<section id="${name}">
    <h2>${heading}</h2>
    <p class="value">${value}</p>
    <div class="quiet">${remark}</div>
  </section>`;
}

/**
 * @param {Almanac.Minutes} minutes
 * @param {Almanac.Forecast["units"]} units
 */
function rainHtml({ summary, steps, error }, units) {
  const remark = html`${rainChart(steps, units.precipitationRate)}${error?.message}`;
  return tileHtml("rain", "Next two hours", summary ?? "Not known", remark);
}

/** @param {Almanac.Air} air */
function airHtml({ index, scale, band, pm25, pollen, error }) {
  const grains = Object.entries(pollen ?? {}).filter(([, count]) => count);
  const lines = [
    index !== null && `${scale === "us" ? "US" : "European"} index ${index}`,
    pm25 !== null && `PM2.5: ${pm25}\u00a0µg/m³`,
    grains.length > 0 && `Pollen: ${grains.map(([plant]) => plant).join(", ")}`,
    error?.message,
  ];
  const remark = html`${lines.map((line) => html`<p>${line}</p>`)}`;
  return tileHtml("air", "Air", band ? spelledOut(band) : "Not known", remark);
}

/**
 * @param {number | null} now
 * @param {number | null} highest
 */
function uvHtml(now, highest) {
  const level = now ?? highest;
  if (level === null) return undefined;
  const band = Object.entries(UV_BANDS).find(([, least]) => Math.round(level) >= least)?.[0];
  const remark = highest === null ? undefined : `Up to ${Math.round(highest)} today`;
  return tileHtml("uv", "UV index", joined([String(Math.round(level)), band]), remark);
}

/**
 * @param {Almanac.Day} day
 * @param {Almanac.Reading} current
 * @param {string} language
 */
function sunHtml({ sunrise, sunset }, { isDay }, language) {
  if (!sunrise && !sunset) return tileHtml("sun", "Sun", `${isDay ? "Up" : "Down"} all day`, "");
  const time = (/** @type {string | null} */ instant) =>
    instant ? localTime(instant, language) : "–";
  return tileHtml("sun", "Sunrise", time(sunrise), `Sunset ${time(sunset)}`);
}

/** @param {Almanac.Moon} moon */
function moonHtml({ phase, illumination, icon }) {
  const remark = html`<span aria-hidden="true">${icon}</span> ${illumination}% lit`;
  return tileHtml("moon", "Moon", spelledOut(phase), remark);
}

/**
 * "Waning crescent" for `waningCrescent`.
 * @param {string} name
 */
function spelledOut(name) {
  return name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/g, " $&").toLowerCase();
}

module.exports = { tilesHtml };
