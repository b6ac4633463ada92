const { html } = require("../ui/html");
const { dateAndTime, joined } = require("../ui/text");
const { hoursChart, rangeBar } = require("./charts");
const { ageOf, areaOf, degrees, nameOf } = require("./labels");
const { tilesHtml } = require("./tilesHtml");
const { coverageText, warningsHtml } = require("./warningsHtml");

const COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

/**
 * @param {import("./forecasts").Entry} entry
 * @param {string} language
 */
function cityHtml({ city, forecast, error }, language) {
  const heading = html`<h1 dir="auto">${nameOf(city)}</h1><p dir="auto">${areaOf(city)}</p>`;
  if (forecast) return forecastHtml(heading, forecast, language);
  return html`
    <section class="sky">
      ${heading}
      <p class="waiting" role="status">${error?.message ?? "Fetching the forecast…"}</p>
      ${error && html`<button data-action="refreshWeather">Try Again</button>`}
    </section>`;
}

/**
 * @param {import("../ui/html").Markup} heading
 * @param {Almanac.Forecast} forecast
 * @param {string} language
 */
function forecastHtml(heading, forecast, language) {
  const { current, now, hours, days, units, stale, alerts, air, minutes } = forecast;
  const credits = [forecast, alerts, air, minutes].flatMap((part) => part?.attribution ?? []);
  const links = [...new Map(credits.map(({ text, url }) => [text, url]))];
  return html`
    ${warningsHtml(alerts, language)}
    <section class="sky" data-background="${(now ?? current).background}">
      <header>
        <div>${heading}</div>
        <time datetime="${now?.time}">${now?.timeText}</time>
      </header>
      <div role="status">${stale && staleHtml(forecast)}</div>
      <div class="now">
        <span class="icon" aria-hidden="true">${now?.icon}</span>
        <span class="temperature">${degrees(now?.temperature ?? null, units.temperature)}</span>
        <span class="condition">${now?.description ?? "Too old to tell the present weather"}</span>
        <dl>${now && detailsHtml(now, units)}</dl>
      </div>
      ${hoursChart(hours)}
    </section>
    ${tilesHtml(forecast, language)}
    ${daysHtml(days, units)}
    <div class="settings">
      <button class="link" data-action="switchUnits">
        Show in ${units.temperature === "°C" ? "°F" : "°C"}
      </button>
      <button class="link" data-action="chooseUnits">Units…</button>
      <button class="link" data-action="chooseDateFormat">Date Format…</button>
      <button class="link" data-action="renameCity">Rename…</button>
      <button class="link" data-action="refreshWeather">Refresh</button>
    </div>
    <footer>
      <p class="coverage quiet">${coverageText(alerts)}</p>
      ${links.map(([text, url]) => html`<a href="${url}">${text}</a>`)}
    </footer>`;
}

/** @param {Almanac.Forecast} forecast */
function staleHtml(forecast) {
  const time = dateAndTime(forecast.fetchedAt);
  return html`<span class="stale">Out of date: fetched ${time}, ${ageOf(forecast)}</span>`;
}

/**
 * @param {Almanac.Reading} reading
 * @param {Almanac.Forecast["units"]} units
 */
function detailsHtml({ feelsLike, humidity, windSpeed, windDirection, pressure }, units) {
  const from = windDirection !== null && COMPASS[Math.round(windDirection / 45) % COMPASS.length];
  const details = {
    "Feels like": feelsLike !== null && degrees(feelsLike),
    Humidity: humidity !== null && `${humidity}%`,
    Wind: windSpeed !== null && joined([`${Math.round(windSpeed)} ${units.windSpeed}`, from], " "),
    Pressure: pressure !== null && `${pressure} ${units.pressure}`,
  };
  return Object.entries(details).map(
    ([name, value]) => value && html`<div><dt>${name}</dt><dd>${value}</dd></div>`,
  );
}

/**
 * @param {Almanac.Day[]} days
 * @param {Almanac.Forecast["units"]} units
 */
function daysHtml(days, units) {
  const scale = days.flatMap(({ low, high }) => [low, high]).filter((value) => value !== null);
  const rows = days.map((day) => {
    const chance = day.precipitationChance ? `${day.precipitationChance}%` : "";
    const amount = day.precipitation ? `${day.precipitation} ${units.precipitation}` : "";
    return html`<tr>
      <th scope="row">${day.dateText}</th>
      <td><span class="icon" aria-hidden="true">${day.icon}</span> ${day.description}</td>
      <td class="wet" title="Precipitation">${amount && joined([chance, amount])}</td>
      <td class="low" title="Low">${degrees(day.low)}</td>
      <td class="range">${rangeBar(day, Math.min(...scale), Math.max(...scale))}</td>
      <td class="high" title="High">${degrees(day.high)}</td>
    </tr>`;
  });
  return html`<table class="days" aria-label="The next days"><tbody>${rows}</tbody></table>`;
}

module.exports = { cityHtml };
