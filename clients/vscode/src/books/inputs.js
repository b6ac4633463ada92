// How each kind of value is typed into a form, and read back. The server judges what is valid.

const { optionsHtml } = require("../ui/controls");
const { html } = require("../ui/html");
const { partialDate, typedDate } = require("./dates");

/**
 * @typedef {import("../ui/html").Markup} Markup
 *
 * @typedef {object} Input Its controls are called `name`, or `name` and a suffix.
 * @property {(name: string, value: any) => Values} write
 * @property {(name: string, texts: Values) => unknown} read
 * @property {(name: string, texts: Values, label: string, hasFocus?: boolean) => Markup} html
 */

/** A list of pairs is opened with this many rows to spare. */
const SPARE_ROWS = 2;

/**
 * @param {Markup} attributes
 * @param {(typed: string) => unknown} parse
 * @returns {Input}
 */
function single(attributes, parse = String) {
  return {
    write: (name, value) => ({ [name]: String(value ?? "") }),
    read: (name, texts) => (texts[name]?.trim() ? parse(texts[name].trim()) : null),
    html: (name, texts, label, hasFocus) =>
      html`<input name="${name}" value="${texts[name]}" dir="auto" aria-label="${label}"
        ${attributes} ${hasFocus && "data-focus"}>`,
  };
}

/** @param {string} hint */
function line(hint = "") {
  return single(html`placeholder="${hint}"`);
}

/**
 * @param {string} hint
 * @param {string} step
 */
function number(hint = "", step = "1") {
  return single(html`type="number" step="${step}" placeholder="${hint}"`, Number);
}

/** @param {"author" | "series"} kind */
function knownName(kind) {
  return single(html`data-suggest="${kind}" autocomplete="off"`);
}

/** @returns {Input} */
function date() {
  return {
    ...single(html`placeholder="2009, March 2009 or March 14, 2009"`, typedDate),
    write: (name, value) => ({ [name]: value ? partialDate(value) : "" }),
  };
}

/**
 * @param {Record<string, string>} labels By value, where "" is none.
 * @returns {Input}
 */
function choice(labels) {
  return {
    ...line(),
    html: (name, texts, label, hasFocus) =>
      html`<select name="${name}" aria-label="${label}" ${hasFocus && "data-focus"}>
        ${optionsHtml(labels, texts[name])}</select>`,
  };
}

/** @returns {Input} */
function flag() {
  return {
    html: choice({ "": "No", yes: "Yes" }).html,
    write: (name, value) => ({ [name]: value ? "yes" : "" }),
    read: (name, texts) => (texts[name] ? true : null),
  };
}

/** @returns {Input} */
function text(hint = "", suggestions = "") {
  return {
    ...line(),
    // HTML drops a newline that opens a textarea, so it gets one that it can drop.
    html: (name, texts, label, hasFocus) =>
      html`<textarea name="${name}" rows="1" dir="auto" aria-label="${label}"
        placeholder="${hint}" data-suggest="${suggestions}"
        ${hasFocus && "data-focus"}>\n${texts[name]}</textarea>`,
  };
}

/**
 * Names and tags may hold commas, so each has a line.
 * @param {"author" | "tag"} [suggestions]
 * @returns {Input}
 */
function lines(suggestions) {
  return {
    ...text("One on each line", suggestions),
    write: (name, value) => ({ [name]: (value ?? []).join("\n") }),
    read: (name, texts) => (texts[name] ?? "").split("\n").flatMap((one) => one.trim() || []),
  };
}

/**
 * An object, as a row of inputs. With all of them empty it is null.
 * @param {Record<string, [label: string, input: Input]>} parts By key.
 * @returns {Input}
 */
function record(parts) {
  const entries = Object.entries(parts);
  return {
    write: (name, value) =>
      Object.assign(
        {},
        ...entries.map(([key, [, input]]) => input.write(`${name}.${key}`, value?.[key])),
      ),
    read(name, texts) {
      const values = entries.map(([key, [, input]]) => [key, input.read(`${name}.${key}`, texts)]);
      return values.some(([, value]) => value !== null) ? Object.fromEntries(values) : null;
    },
    html(name, texts, label, hasFocus) {
      const inputs = entries.map(
        ([key, [part, input]], index) =>
          html`<label><span>${part}</span>
            ${input.html(`${name}.${key}`, texts, `${label}: ${part}`, hasFocus && index === 0)}
          </label>`,
      );
      return html`<div class="parts">${inputs}</div>`;
    },
  };
}

/**
 * A record that has more to it than its inputs show, which goes back as it came.
 * @param {Input} shown
 * @returns {Input}
 */
function keepingTheRest(shown) {
  return {
    write: (name, value) => ({
      ...shown.write(name, value),
      [`${name}.whole`]: value ? JSON.stringify(value) : "",
    }),
    read(name, texts) {
      const [typed, whole] = [shown.read(name, texts), texts[`${name}.whole`]];
      return whole ? { ...JSON.parse(whole), ...Object(typed) } : typed;
    },
    html: (name, texts, label, hasFocus) =>
      html`<input type="hidden" name="${name}.whole" value="${texts[`${name}.whole`]}">
        ${shown.html(name, texts, label, hasFocus)}`,
  };
}

/**
 * A list of objects. Emptying a row removes it.
 * @param {Input} row
 * @returns {Input}
 */
function list(row) {
  /** @type {(name: string, texts: Values) => string[]} */
  const rowNames = (name, texts) => {
    const names = Object.keys(texts).filter((key) => key.startsWith(`${name}.`));
    return [...new Set(names.map((key) => key.slice(0, key.lastIndexOf("."))))];
  };
  return {
    write(name, value) {
      const items = [...(value ?? []), ...Array(SPARE_ROWS).fill(null)];
      return Object.assign({}, ...items.map((item, index) => row.write(`${name}.${index}`, item)));
    },
    read: (name, texts) => rowNames(name, texts).flatMap((one) => row.read(one, texts) ?? []),
    html: (name, texts, label, hasFocus) =>
      html`${rowNames(name, texts).map((one, index) =>
        row.html(one, texts, `${label} ${index + 1}`, hasFocus && index === 0),
      )}`,
  };
}

/** @returns {Input} */
function map() {
  const pairs = list(record({ key: ["Name", line()], value: ["Value", text()] }));
  return {
    html: pairs.html,
    write: (name, values) =>
      pairs.write(
        name,
        Object.entries(values ?? {}).map(([key, value]) => ({ key, value })),
      ),
    read(name, texts) {
      const rows = /** @type {{key: string?, value: string?}[]} */ (pairs.read(name, texts));
      const result = Object.fromEntries(rows.map(({ key, value }) => [key, value]));
      // An object would drop these without a word.
      if (rows.some(({ key, value }) => !key || !value)) {
        throw new Error("Each row needs a name and a value. Empty both to remove it.");
      }
      if (Object.keys(result).length < rows.length) throw new Error("Two rows have one name.");
      return result;
    },
  };
}

module.exports = {
  choice, date, flag, keepingTheRest, knownName, line, lines, list, map, number, record, text,
};
