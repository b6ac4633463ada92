// Official warnings. Their text is the sender's, unaltered.

const { html } = require("../ui/html");
const { joined } = require("../ui/text");
const { localTime } = require("./labels");

/**
 * @param {Almanac.Alerts | null} alerts
 * @param {string} language
 */
function warningsHtml(alerts, language) {
  const failure = alerts?.coverage === "unavailable" && (alerts.error?.message ?? "");
  return html`<section class="warnings" aria-label="Warnings">
    ${alerts?.items.map((alert) => warningHtml(alert, language))}
    <p class="unchecked">${failure !== false && `Warnings could not be checked. ${failure}`}</p>
  </section>`;
}

/**
 * @param {Almanac.Alert} alert
 * @param {string} language
 */
function warningHtml(alert, language) {
  const { id, event, severity, onset, ends, sender } = alert;
  const time = (/** @type {string} */ instant) => localTime(instant, language, "short");
  const span = joined([onset && `from ${time(onset)}`, ends && `until ${time(ends)}`], " ");
  const texts = [alert.headline, alert.description, alert.consequences, alert.instruction];
  return html`<details id="warning-${id}" class="warning" data-severity="${severity}">
    <summary>
      <strong dir="auto">${event}</strong>
      <span>${joined([severity !== "unknown" && severity, span])}</span>
    </summary>
    ${texts.map((text) => html`<p dir="auto">${text}</p>`)}
    <p class="quiet">${sender}</p>
  </details>`;
}

/**
 * Where there is no service, saying "no warnings" would be a false comfort.
 * @param {Almanac.Alerts | null} alerts
 */
function coverageText(alerts) {
  if (!alerts) return "";
  if (alerts.coverage === "notCovered") return "Almanac has no warning service for this place.";
  const isQuiet = alerts.coverage === "covered" && alerts.items.length === 0;
  const caution = "Warnings can be late or missing: rely on your official service.";
  return joined([isQuiet && "No warnings.", caution], " ");
}

module.exports = { coverageText, warningsHtml };
