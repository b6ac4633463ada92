// The charts of a year's reading. They are SVG, since the content policy allows no inline style.

const { html } = require("../ui/html");
const { grouped } = require("../ui/text");

/** @typedef {{label: string, value: number}} Datum */

/** Pixels from the top of a chart of columns. */
const ROWS = { top: 18, floor: 118, label: 135, end: 140 };

/**
 * @param {string} heading
 * @param {Datum[]} data
 */
function columnChart(heading, data) {
  const most = Math.max(1, ...data.map(({ value }) => value));
  const width = 100 / data.length;
  const columns = data.map(({ label, value }, index) => {
    const height = Math.max(value > 0 ? 2 : 0, ((ROWS.floor - ROWS.top) * value) / most);
    const middle = `${width * (index + 0.5)}%`;
    return html`<g>
      <rect x="${width * (index + 0.18)}%" width="${width * 0.64}%" y="${ROWS.floor - height}"
        height="${height}" rx="2" />
      <text class="value" x="${middle}" y="${ROWS.floor - height - 5}">${compact(value)}</text>
      <text x="${middle}" y="${ROWS.label}">${label}</text>
    </g>`;
  });
  const spoken = data.map(({ label, value }) => `${label} ${grouped(value)}`).join(", ");
  return html`<section>
    <h2>${heading}</h2>
    <svg class="columns" height="${ROWS.end}" role="img" aria-label="${heading}: ${spoken}">
      <line x2="100%" y1="${ROWS.floor + 0.5}" y2="${ROWS.floor + 0.5}" />${columns}
    </svg>
  </section>`;
}

/** @param {number} value */
function compact(value) {
  return value > 0 && value.toLocaleString("en", { notation: "compact" });
}

/**
 * @param {string} heading
 * @param {Datum[]} data The largest first.
 */
function barChart(heading, data) {
  const rows = data.map(
    ({ label, value }) => html`<tr>
      <th scope="row" dir="auto" title="${label}">${label}</th>
      <td><svg height="8" aria-hidden="true">
        <rect width="${(100 * value) / data[0].value}%" height="8" rx="2" />
      </svg></td>
      <td class="count">${grouped(value)}</td>
    </tr>`,
  );
  return html`<section ${data.length === 0 && "hidden"}>
    <h2>${heading}</h2>
    <table class="bars" aria-label="${heading}">${rows}</table>
  </section>`;
}

/**
 * @param {number} done
 * @param {number} goal
 */
function goalRing(done, goal) {
  const percent = Math.floor((100 * done) / goal);
  return html`<svg class="ring" viewBox="0 0 100 100" role="img"
    aria-label="${percent}% of the goal">
    <circle cx="50" cy="50" r="44" />
    <circle cx="50" cy="50" r="44" pathLength="100" stroke-dasharray="${percent} 100"
      transform="rotate(-90 50 50)" />
    <text x="50" y="57">${percent}%</text>
  </svg>`;
}

module.exports = { barChart, columnChart, goalRing };
