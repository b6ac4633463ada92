// API keys live in secret storage, and reach the server through its environment alone.

const vscode = require("vscode");

const KEYS = [
  {
    label: "OpenWeatherMap",
    variable: "OPENWEATHER_API_KEY",
    detail: "Forecasts come from OpenWeatherMap instead of Open-Meteo.",
  },
  {
    label: "Google Books",
    variable: "GOOGLE_BOOKS_API_KEY",
    detail: "Google Books is asked for what Open Library lacks.",
  },
  {
    label: "Open-Meteo",
    variable: "OPEN_METEO_API_KEY",
    detail: "Only for a paid Open-Meteo plan.",
  },
];

/** @param {vscode.SecretStorage} secrets */
async function keyVariables(secrets) {
  /** @type {Record<string, string>} */
  const variables = {};
  for (const { variable } of KEYS) {
    // Every key is optional, so a locked keyring must not keep the library shut.
    const key = await secrets.get(variable).then(undefined, () => undefined);
    if (key) variables[variable] = key;
  }
  return variables;
}

/** @param {vscode.SecretStorage} secrets */
async function setApiKey(secrets) {
  const saved = await keyVariables(secrets);
  const service = await vscode.window.showQuickPick(
    KEYS.map((key) => ({ ...key, description: key.variable in saved ? "key saved" : "" })),
    { title: "Set an API Key", placeHolder: "Almanac works without any of these" },
  );
  if (!service) return;
  const typed = await vscode.window.showInputBox({
    title: `${service.label} API Key`,
    prompt: "It is kept in VS Code's secret storage. Leave it empty to forget the key.",
    password: true,
    ignoreFocusOut: true,
  });
  if (typed === undefined) return;
  const key = typed.trim();
  await (key ? secrets.store(service.variable, key) : secrets.delete(service.variable));
  vscode.window.showInformationMessage(`${key ? "Saved" : "Forgot"} the ${service.label} key.`);
}

module.exports = { keyVariables, setApiKey };
