const { coverHtml } = require("../books/covers");
const { partialDate } = require("../books/dates");
const { languageName } = require("../books/labels");
const { emptyHtml, iconButton } = require("../ui/controls");
const { html } = require("../ui/html");
const { counted, grouped, joined } = require("../ui/text");
const { barChart, columnChart, goalRing } = require("./charts");

const MOST_YEARS = 10;

/** @param {import("./yearPage").Year} summary */
function yearHtml(summary) {
  const { year, stats } = summary;
  const figures = Object.entries({
    Books: grouped(stats.books),
    Pages: grouped(stats.pages),
    "Average rating": stats.averageRating?.toFixed(1) ?? "–",
  }).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`);
  const advice = "A book counts once one of its readings has a finish date.";
  return html`
    <header>
      <h1>${year} in books</h1>
      ${iconButton("previous", "Previous year", html`data-action="turn" data-by="-1"`)}
      ${iconButton("next", "Next year", html`data-action="turn" data-by="1"`)}
    </header>
    <div class="overview">${goalHtml(stats)}<dl class="figures">${figures}</dl></div>
    <div id="year">
      ${stats.books > 0 ? chartsHtml(summary) : emptyHtml(`No book finished in ${year}`, advice)}
    </div>
    <footer class="quiet">${remarks(stats)}</footer>`;
}

/** @param {Almanac.ReadingStats} stats */
function goalHtml({ books, goal }) {
  const share = goal ? `${grouped(books)} of ${counted(goal, "book")}` : "No goal yet";
  const rest = goal && (books >= goal ? "Goal reached" : `${grouped(goal - books)} to go`);
  return html`<div class="goal">
    <div>${goal ? goalRing(books, goal) : ""}</div>
    <div>
      <p class="headline">${share}</p>
      <p class="quiet">${rest || "Choose how many books to read in a year."}</p>
      <button class="link" data-action="setGoal">${goal ? "Change" : "Set a"} Goal…</button>
    </div>
  </div>`;
}

/** @param {import("./yearPage").Year} summary */
function chartsHtml({ year, stats, byYear, finished }) {
  const monthly = (/** @type {"books" | "pages"} */ key) =>
    Array.from({ length: 12 }, (_, index) => ({
      label: new Date(2000, index).toLocaleString("en", { month: "short" }),
      value: stats.byMonth.find(({ month }) => Number(month.slice(-2)) === index + 1)?.[key] ?? 0,
    }));
  const named = (/** @type {Almanac.NameCount[]} */ counts) =>
    counts.map(({ name, books }) => ({ label: name, value: books }));
  const languages = stats.byLanguage.map((one) => ({ ...one, name: languageName(one.name) }));
  const ratings = stats.byRating.map((one) => ({ label: `${one.rating}★`, value: one.books }));
  const years = byYear.filter((one) => one.year <= year).slice(-MOST_YEARS);
  const covers = finished.map(
    (book) => html`<li id="book-${book.id}">
      <button data-action="showBook" data-id="${book.id}" aria-label="${book.title}"
        title="${book.title}">${coverHtml(book, book.id)}</button>
    </li>`,
  );
  return html`
    <div class="charts">
      ${columnChart("Books by month", monthly("books"))}
      ${columnChart("Pages by month", monthly("pages"))}
    </div>
    <section>
      <h2>Finished <button class="link" data-action="showAll">Show in Library</button></h2>
      <ul class="finished">${covers}</ul>
      ${readingsHtml(stats)}
    </section>
    <div class="charts">
      ${barChart("Authors", named(stats.byAuthor))} ${barChart("Tags", named(stats.byTag))}
      ${ratings.length > 0 && columnChart("Ratings", ratings)}
      ${columnChart(
        "Books by year",
        years.map((one) => ({ label: String(one.year), value: one.books })),
      )}
      ${barChart("Languages", named(languages))}
    </div>`;
}

/** @param {Almanac.ReadingStats} stats */
function readingsHtml({ finished, longest, best }) {
  const link = (/** @type {Almanac.FinishedReading} */ { id, title }) =>
    html`<button class="link" data-action="showBook" data-id="${id}" dir="auto">${title}</button>`;
  const rows = finished.map(
    (one) => html`<tr>
      <td class="quiet">${one.finished && partialDate(one.finished)}</td>
      <td>${link(one)} <span class="quiet" dir="auto">${one.authors.join(", ")}</span></td>
      <td class="count">${one.pages !== null && grouped(one.pages)}</td>
      <td class="count">${one.rating !== null && `${one.rating}★`}</td>
    </tr>`,
  );
  return html`
    <p class="records">
      ${longest && html`Longest: ${link(longest)}`} ${best && html`Best: ${link(best)}`}
    </p>
    <details id="readings">
      <summary>Each reading</summary><table aria-label="Readings">${rows}</table>
    </details>`;
}

/**
 * What the figures leave out.
 * @param {Almanac.ReadingStats} stats
 */
function remarks({ books, byMonth, undated, withoutPages }) {
  const withoutMonth = books - byMonth.reduce((sum, month) => sum + month.books, 0);
  return joined([
    withoutPages > 0 && `${counted(withoutPages, "book")} with no page count`,
    withoutMonth > 0 && `${counted(withoutMonth, "book")} with no month`,
    undated > 0 && `${counted(undated, "book")} read with no date, and so in no year`,
  ]);
}

module.exports = { yearHtml };
