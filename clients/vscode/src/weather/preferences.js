// Units and the date format. They are the server's settings, so other clients follow.

const vscode = require("vscode");
const { askAndSave } = require("../ui/dialogs");
const { joined, literal } = require("../ui/text");

/** @typedef {import("../server/server").Server} Server */

/**
 * @type {{[Name in keyof Almanac.Settings]?: {label: string, values: Almanac.Settings[Name][]}}}
 */
const UNITS = {
  units: { label: "System", values: ["metric", "imperial"] },
  temperatureUnit: { label: "Temperature", values: ["celsius", "fahrenheit", null] },
  windUnit: { label: "Wind", values: ["km/h", "m/s", "mph", "kn", "beaufort", null] },
  precipitationUnit: { label: "Precipitation", values: ["mm", "in", null] },
  pressureUnit: { label: "Pressure", values: ["hPa", "kPa", "inHg", "mmHg", null] },
  visibilityUnit: { label: "Visibility", values: ["km", "mi", null] },
};

const DATE_FORMATS = [
  null, "HH:mm", "h:mm a", "EEE d MMM, HH:mm", "EEEE, MMMM d, h:mm a", "y-MM-dd HH:mm",
];

/** @param {Server} server */
async function switchUnits(server) {
  // Not a snapshot, or two quick presses would both start from the same units.
  const { units, temperatureUnit } = (await server.call("getSettings", {})).settings;
  // A temperature unit of its own overrides the system, which would then switch in vain.
  await server.call(
    "updateSettings",
    temperatureUnit
      ? { temperatureUnit: temperatureUnit === "celsius" ? "fahrenheit" : "celsius" }
      : { units: units === "metric" ? "imperial" : "metric" },
  );
}

/** @param {Server} server */
async function chooseUnits(server) {
  const settings = /** @type {Record<string, unknown>} */ (
    (await server.call("getSettings", {})).settings
  );
  const word = (/** @type {unknown} */ value) =>
    String(value ?? `as in the ${settings.units} system`);
  const quantity = await vscode.window.showQuickPick(
    Object.entries(UNITS).map(([name, unit]) => ({
      ...unit,
      name,
      description: word(settings[name]),
    })),
    { title: "Choose Units" },
  );
  if (!quantity) return;
  const choice = await vscode.window.showQuickPick(
    quantity.values.map((value) => ({
      value,
      label: word(value),
      description: value === settings[quantity.name] ? "current" : "",
    })),
    { title: quantity.label },
  );
  if (choice) await server.call("updateSettings", { [quantity.name]: choice.value });
}

/**
 * @param {Server} server
 * @param {boolean} hasForecast With one in its cache, the server can show each format at once.
 */
async function chooseDateFormat(server, hasForecast) {
  const saved = (await server.call("getSettings", {})).settings.dateFormat;
  const example = async (/** @type {string | null} */ dateFormat) => {
    if (!dateFormat || !hasForecast) return undefined;
    const params = { dateFormat, hours: 0, days: 1 };
    const forecast = await server.read("forecast", params).catch(() => undefined);
    return forecast?.current.timeText;
  };
  const formats = [...new Set([...DATE_FORMATS, saved])].map(async (format) => ({
    format,
    label: literal(format ?? "The language's own"),
    description: literal(joined([await example(format), format === saved && "current"])),
  }));
  const custom = { format: undefined, label: "Another pattern…", description: "" };
  const choices = Promise.all(formats).then((known) => [...known, custom]);
  const choice = await vscode.window.showQuickPick(choices, { title: "Date Format" });
  const save = (/** @type {string | null} */ dateFormat) =>
    server.call("updateSettings", { dateFormat: dateFormat || null });
  if (choice?.format !== undefined) await save(choice.format);
  if (choice !== custom) return;
  const prompt = "A Unicode date pattern, such as EEEE d MMMM 'at' HH:mm.";
  await askAndSave({ title: "Date Pattern", prompt, value: saved ?? "" }, save);
}

module.exports = { chooseDateFormat, chooseUnits, switchUnits };
