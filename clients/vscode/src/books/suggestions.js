// The names in use, for media/suggestions.mjs.

const MOST_NAMES = 8;

/**
 * @param {import("../server/server").Server} server
 * @returns {import("../ui/page").Queries}
 */
function nameQueries(server) {
  return {
    names: async ({ kind, text }, token) => {
      const params = { query: text, limit: MOST_NAMES };
      const read = async () => {
        if (kind === "author") return (await server.read("listAuthors", params, { token })).authors;
        if (kind === "series") {
          return (await server.read("listSeries", { ...params, select: [] }, { token })).series;
        }
        const { sections } = await server.read("listSections", {}, { token });
        const typed = text.toLowerCase();
        return sections.filter(
          (one) => one.kind === "tag" && one.name.toLowerCase().includes(typed),
        );
      };
      return (await read()).slice(0, MOST_NAMES).map(({ name }) => name);
    },
  };
}

module.exports = { nameQueries };
