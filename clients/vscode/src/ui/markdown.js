// The Markdown of notes: paragraphs, headings, lists, quotations, code, emphasis and links.
//
// VS Code's `markdown.api.render` passes raw HTML, images and other extensions' output through, and
// would need a sanitiser after it. This builds everything with the `html` tag, so whatever it does
// not know stays text.

const { html } = require("./html");

/** @typedef {import("./html").Markup} Markup */

const DEEPEST = 8;
const FENCE = /^ {0,3}(```|~~~)[\w+#-]* *$/;
const HEADING = /^ {0,3}#{1,6} +(.*)/;
const RULE = /^ {0,3}([-*_])(?: *\1){2,80} *$/;
const QUOTE = /^ {0,3}> ?/;
const ITEM = /^ ?(?:[-*+]|(\d{1,9})[.)]) +/;
// Each span is bounded, so that a long note of unclosed marks takes linear time.
const INLINE = new RegExp(
  [
    /\\(?<escaped>[!-/:-@[-`{-~])/,
    /(?<ticks>`{1,3})(?<code>[^`].{0,500}?)\k<ticks>/,
    /!?\[(?<label>[^[\]]{1,500})\]\((?<url>(?:https?:\/\/|mailto:)(?:[^\s()]|\(\w*\)){1,2000})\)/,
    /(?<address>https?:\/\/[^\s<>]{0,2000}[^\s<>.,;:!?)'"*_])/,
    /(?<mark>\*{1,3}|~~)(?<marked>[^\s*](?:.{0,500}?[^\s*\\])??)\k<mark>(?!\*)/,
    /(?<![\p{L}\p{N}_])(?<bar>_{1,3})(?<barred>[^\s_](?:.{0,500}?\S)??)\k<bar>(?![\p{L}\p{N}_])/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gsu",
);

/** @param {string | null} text */
function markdownHtml(text) {
  const blocks = blocksOf((text ?? "").split("\n"), 0);
  return html`<div class="prose markdown" dir="auto">${blocks}</div>`;
}

/**
 * @param {string[]} lines
 * @param {number} depth
 * @returns {Markup[]}
 */
function blocksOf(lines, depth) {
  if (depth > DEEPEST) return [html`<p>${lines.join("\n")}</p>`];
  const blocks = [];
  let at = 0;
  /** Takes this line, and those after it that belong with it. */
  const take = (/** @type {(line: string) => boolean} */ belongs) => {
    const start = at++;
    while (at < lines.length && belongs(lines[at])) at++;
    return lines.slice(start, at);
  };
  while (at < lines.length) {
    const line = lines[at];
    const fence = FENCE.exec(line)?.[1];
    if (!line.trim()) {
      at++;
    } else if (fence) {
      const code = take((next) => !next.trimStart().startsWith(fence)).slice(1);
      blocks.push(html`<pre><code>${code.join("\n")}</code></pre>`);
      at++;
    } else if (HEADING.test(line)) {
      blocks.push(html`<h3>${spansOf(lines[at++].replace(HEADING, "$1"))}</h3>`);
    } else if (RULE.test(line)) {
      blocks.push(html`<hr>`);
      at++;
    } else if (QUOTE.test(line)) {
      const quoted = take((next) => QUOTE.test(next)).map((next) => next.replace(QUOTE, ""));
      blocks.push(html`<blockquote>${blocksOf(quoted, depth + 1)}</blockquote>`);
    } else if (ITEM.test(line)) {
      const isSameList = (/** @type {string} */ next) =>
        ITEM.test(next) ? !ITEM.exec(next)?.[1] === !ITEM.exec(line)?.[1] : /^(\s|$)/.test(next);
      blocks.push(listHtml(take(isSameList), depth));
    } else {
      blocks.push(html`<p>${spansOf(take((next) => !endsParagraph(next)).join("\n"))}</p>`);
    }
  }
  return blocks;
}

/** @param {string} line */
function endsParagraph(line) {
  return !line.trim() || [FENCE, HEADING, RULE, QUOTE, ITEM].some((start) => start.test(line));
}

/**
 * @param {string[]} lines
 * @param {number} depth
 */
function listHtml(lines, depth) {
  /** @type {string[][]} */
  const items = [];
  for (const line of lines) {
    if (ITEM.test(line)) items.push([line.replace(ITEM, "")]);
    else items.at(-1)?.push(line.replace(/^( {1,3}|\t)/, ""));
  }
  const rows = items.map((item) => html`<li>${blocksOf(item, depth + 1)}</li>`);
  const start = ITEM.exec(lines[0])?.[1];
  return start ? html`<ol start="${start}">${rows}</ol>` : html`<ul>${rows}</ul>`;
}

/**
 * @param {string} text
 * @returns {(Markup | string)[]}
 */
function spansOf(text) {
  const spans = [];
  let end = 0;
  for (const match of text.matchAll(INLINE)) {
    spans.push(text.slice(end, match.index), spanHtml(match.groups ?? {}));
    end = match.index + match[0].length;
  }
  return [...spans, text.slice(end)];
}

/** @param {Record<string, string | undefined>} groups */
function spanHtml({ escaped, code, label, url, address, mark, marked, bar, barred }) {
  if (escaped) return escaped;
  if (code) return html`<code>${code}</code>`;
  if (address) return html`<a href="${address}">${address}</a>`;
  if (label) return html`<a href="${url}" title="${url}">${label}</a>`;
  const inner = spansOf(marked ?? barred ?? "");
  if (mark === "~~") return html`<s>${inner}</s>`;
  const strength = (mark ?? bar)?.length;
  if (strength === 1) return html`<em>${inner}</em>`;
  return html`<strong>${strength === 2 ? inner : html`<em>${inner}</em>`}</strong>`;
}

module.exports = { markdownHtml };
