// Adding, choosing, ordering, renaming and removing cities.

const vscode = require("vscode");
const { inform, warn } = require("../ui/alerts");
const { askAndSave } = require("../ui/dialogs");
const { searchBox } = require("../ui/searchBox");
const { literal } = require("../ui/text");
const { offerUndo } = require("../ui/undo");
const { areaOf, nameOf } = require("./labels");

/** @typedef {import("../server/server").Server} Server */

/** @param {Server} server */
async function addCity(server) {
  const placeholder = 'Type a name such as "Bogotá" or "Paris, TX", and press Enter';
  const place = await searchBox(
    { title: "Add a City", placeholder, when: "onEnter" },
    async (query, token) => {
      const { places } = await server.read("searchCities", { query }, { token });
      if (places.length === 0) warn(`No place was found for "${query}".`);
      return places.map(placeChoice);
    },
  );
  return place && (await server.call("addCity", place)).city;
}

/**
 * @param {Server} server
 * @param {string} title
 */
async function pickCity(server, title) {
  const { cities } = await server.read("listCities", {});
  if (cities.length === 0) {
    inform("You have no cities yet.", {
      "Add a City": () => vscode.commands.executeCommand("almanac.addCity"),
    });
    return undefined;
  }
  const options = { title, matchOnDescription: true };
  return (await vscode.window.showQuickPick(cities.map(placeChoice), options))?.value;
}

/**
 * @param {Server} server
 * @param {Almanac.City} saved
 */
async function removeCity(server, saved) {
  const { city, change } = await server.call("removeCity", { city: saved.id ?? saved.name });
  offerUndo(server, `Removed ${nameOf(city)}.`, change);
}

/**
 * @param {Server} server
 * @param {Almanac.City} city
 */
function renameCity(server, city) {
  const prompt = `Your own name for ${city.name}, such as Home. Leave it empty for none.`;
  return askAndSave({ title: "Rename City", prompt, value: city.label ?? "" }, (label) =>
    server.call("updateCity", { city, label: label || null }),
  );
}

/**
 * @param {Server} server
 * @param {Almanac.City} city
 * @param {number} steps Down the list.
 */
async function moveCity(server, city, steps) {
  // Not a snapshot, which could miss the move before this one.
  const { cities } = await server.call("listCities", {});
  const position = cities.findIndex(({ id }) => id === city.id) + 1 + steps;
  await server.call("updateCity", { city, position: Math.max(1, position) });
}

/**
 * @template {Almanac.Place} Place
 * @param {Place} place
 */
function placeChoice(place) {
  return { label: literal(nameOf(place)), description: literal(areaOf(place)), value: place };
}

module.exports = { addCity, moveCity, pickCity, removeCity, renameCity };
