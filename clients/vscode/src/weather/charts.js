// SVG drawings. Across, they measure in percent, so that they stretch while their text does not.

const { html } = require("../ui/html");
const { degrees } = require("./labels");

const MOST_LABELS = 8;
/** Pixels from the top of the chart. */
const ROWS = { warmest: 28, coldest: 72, floor: 92, icon: 114, time: 136, chance: 153, end: 158 };

/**
 * The temperature of the next hours as a line, over each one's sky and chance of rain.
 * @param {Almanac.Reading[]} hours
 */
function hoursChart(hours) {
  const known = hours.flatMap((hour) =>
    hour.temperature === null ? [] : [{ ...hour, temperature: hour.temperature }],
  );
  if (known.length < 2) return undefined;
  const times = known.map(({ time }) => Date.parse(time));
  const temperatures = known.map(({ temperature }) => temperature);
  const across = scale(Math.min(...times), Math.max(...times), 0, 100);
  const [lowest, highest] = [Math.min(...temperatures), Math.max(...temperatures)];
  const down = scale(lowest, highest, ROWS.coldest, ROWS.warmest);
  const points = known.map((hour, index) => ({
    hour,
    x: across(times[index]),
    y: down(hour.temperature),
  }));

  const line = points.map(({ x, y }) => `${x},${y}`).join(" ");
  // The first and last points lie on the edges, where a label would be cut in half.
  const step = Math.ceil(points.length / MOST_LABELS);
  const labelled = points.filter(({ x }, index) => x > 0 && x < 100 && (index - 1) % step === 0);
  const spoken = labelled.map(({ hour }) => `${hour.timeText} ${degrees(hour.temperature)}`);
  return html`
    <svg class="chart" height="${ROWS.end}" role="img"
      aria-label="Next hours: ${spoken.join(", ")}">
      <linearGradient id="fade" x2="0" y2="1"><stop /><stop offset="1" /></linearGradient>
      <svg viewBox="0 0 100 ${ROWS.end}" preserveAspectRatio="none">
        <polygon points="0,${ROWS.floor} ${line} 100,${ROWS.floor}" fill="url(#fade)" />
        <polyline points="${line}" />
      </svg>
      ${labelled.map(labelHtml)}
    </svg>`;
}

/** @param {{hour: Almanac.Reading, x: number, y: number}} point */
function labelHtml({ hour, x, y }) {
  const chance = hour.precipitationChance ?? 0;
  return html`<g>
    <circle cx="${x}%" cy="${y}" r="3" />
    <text x="${x}%" y="${y - 10}" class="degrees">${degrees(hour.temperature)}</text>
    <text x="${x}%" y="${ROWS.icon}" class="icon">${hour.icon}</text>
    <text x="${x}%" y="${ROWS.time}">${hour.timeText}</text>
    <text x="${x}%" y="${ROWS.chance}" class="chance">${chance >= 20 && `${chance}%`}</text>
  </g>`;
}

/**
 * Where a day's temperatures lie among those of all the days.
 * @param {Almanac.Day} day
 * @param {number} lowest
 * @param {number} highest
 */
function rangeBar({ low, high }, lowest, highest) {
  if (low === null || high === null) return undefined;
  const across = scale(lowest, highest, 0, 98);
  return html`<svg height="6" aria-hidden="true">
    <linearGradient id="warmth" gradientUnits="userSpaceOnUse">
      <stop /><stop offset="1" />
    </linearGradient>
    <rect class="track" width="100%" height="6" rx="3" />
    <rect x="${across(low)}%" width="${across(high) - across(low) + 2}%" height="6" rx="3"
      fill="url(#warmth)" />
  </svg>`;
}

/**
 * The rain of the next quarter hours, or nothing if they are dry.
 * @param {Almanac.QuarterHour[]} steps
 * @param {string} unit
 */
function rainChart(steps, unit) {
  const rates = steps.map(({ precipitationRate }) => precipitationRate ?? 0);
  const most = Math.max(0, ...rates);
  if (most === 0) return undefined;
  const height = scale(0, most, 1, 26);
  const width = 100 / steps.length;
  const bars = rates.map(
    (rate, index) => html`<rect x="${index * width}%" width="${0.85 * width}%" rx="1"
      y="${28 - height(rate)}" height="${height(rate)}" />`,
  );
  const spoken = steps.map(({ timeText }, index) => `${timeText} ${rates[index]} ${unit}`);
  return html`<svg height="28" role="img" aria-label="${spoken.join(", ")}">${bars}</svg>
    <p class="axis">
      <span>${steps[0].timeText}</span><span>up to ${most} ${unit}</span>
      <span>${steps.at(-1)?.timeText}</span>
    </p>`;
}

/**
 * Maps values between `least` and `most` to between `start` and `end`.
 * @param {number} least
 * @param {number} most
 * @param {number} start
 * @param {number} end
 * @returns {(value: number) => number}
 */
function scale(least, most, start, end) {
  if (least === most) return () => (start + end) / 2;
  return (value) => start + ((value - least) / (most - least)) * (end - start);
}

module.exports = { hoursChart, rainChart, rangeBar };
