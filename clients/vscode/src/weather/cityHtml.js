const { html } = require("../ui/html");
const { joined } = require("../ui/text");
const { hoursChart, rangeBar } = require("./charts");
const { areaOf, degrees } = require("./labels");

const COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

/** @param {import("./forecasts").Entry} entry */
function cityHtml({ city, forecast, error }) {
  const heading = html`<h1 dir="auto">${city.name}</h1><p dir="auto">${areaOf(city)}</p>`;
  if (forecast) return forecastHtml(heading, forecast);
  return html`
    <section class="sky">
      ${heading}
      <p class="waiting" role="status">${error?.message ?? "Fetching the forecast…"}</p>
      ${error && html`<button data-action="refresh">Try Again</button>`}
    </section>`;
}

/**
 * @param {import("../ui/html").Markup} heading
 * @param {Almanac.Forecast} forecast
 */
function forecastHtml(heading, { current, hours, days, units, stale, fetchedAt, attribution }) {
  return html`
    <section class="sky" data-background="${current.background}">
      <header>
        <div>${heading}</div>
        <time datetime="${current.time}">${current.timeText}</time>
      </header>
      <div role="status">${stale && staleHtml(fetchedAt)}</div>
      <div class="now">
        <span class="icon" aria-hidden="true">${current.icon}</span>
        <span class="temperature">${degrees(current.temperature, units.temperature)}</span>
        <span class="condition">${current.description}</span>
        <dl>${detailsHtml(current, units)}</dl>
      </div>
      ${hoursChart(hours)}
    </section>
    ${daysHtml(days, units)}
    <footer>
      <a href="${attribution.url}">${attribution.text}</a>
      <button class="link" data-action="switchUnits">
        Show in ${units.temperature === "°C" ? "°F" : "°C"}
      </button>
      <button class="link" data-action="refresh">Refresh</button>
    </footer>`;
}

/** @param {string} fetchedAt */
function staleHtml(fetchedAt) {
  const format = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });
  return html`<span class="stale">Out of date: fetched ${format.format(new Date(fetchedAt))}</span>`;
}

/**
 * @param {Almanac.Reading} reading
 * @param {Almanac.Forecast["units"]} units
 */
function detailsHtml({ feelsLike, humidity, windSpeed, windDirection }, units) {
  const from = windDirection !== null && COMPASS[Math.round(windDirection / 45) % COMPASS.length];
  const details = {
    "Feels like": feelsLike !== null && degrees(feelsLike),
    Humidity: humidity !== null && `${humidity}%`,
    Wind: windSpeed !== null && joined([`${Math.round(windSpeed)} ${units.windSpeed}`, from], " "),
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
