// Between the server's offsets and the text nodes of a page. docs/files.md says what is counted.

const COUNTED = /[^\p{White_Space}\u00ad\u2010\u2011-]/gu;

/** @param {string} text */
export function countOf(text) {
  return text.match(COUNTED)?.length ?? 0;
}

/**
 * Where the counted characters from `start` to `end` are in a string.
 * @param {string} text
 * @param {number} start
 * @param {number} end
 */
export function boundsIn(text, start, end) {
  let [count, from, to] = [0, text.length, text.length];
  for (const { index, 0: character } of text.matchAll(COUNTED)) {
    if (count === start) from = index;
    to = index + character.length;
    if (++count >= end) break;
  }
  return { from, to };
}

/**
 * The first number below `count` that passes, or else `count`. All later ones must pass too.
 * @param {number} count
 * @param {(number: number) => boolean} passes
 */
export function firstThat(count, passes) {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export class TextIndex {
  /** @type {{node: Text, offset: number}[]} */
  #runs = [];
  length = 0;

  /** @param {Element} root A PDF's word has its offset in `data-start`. */
  constructor(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = /** @type {Text} */ (walker.currentNode);
      const count = node.parentElement?.closest("rt") ? 0 : countOf(node.data);
      if (count === 0) continue;
      const offset = Number(node.parentElement?.dataset.start ?? this.length);
      this.#runs.push({ node, offset });
      this.length = offset + count;
    }
  }

  /** @param {{offset: number, length?: number}} span */
  range({ offset, length = 1 }) {
    if (this.length === 0) return undefined;
    const [first, last] = [offset, offset + Math.max(1, length) - 1].map((at) => this.#locate(at));
    const range = new Range();
    range.setStart(first.node, first.from);
    range.setEnd(last.node, last.to);
    return range;
  }

  /**
   * Of a character, or of the nearest element around it that is drawn.
   * @param {number} offset
   */
  box(offset) {
    const range = this.range({ offset });
    let element = range?.startContainer.parentElement;
    while (element && element.getClientRects().length === 0) element = element.parentElement;
    return range?.getClientRects()[0] ?? element?.getBoundingClientRect();
  }

  /**
   * How much of the text comes before a boundary point.
   * @param {Node} node
   * @param {number} position
   */
  offsetAt(node, position) {
    const point = new Range();
    point.setStart(node, position);
    const isLater = (/** @type {number} */ index) => {
      const run = this.#runs[index];
      return run.node === node || point.comparePoint(run.node, 0) >= 0;
    };
    const run = this.#runs[firstThat(this.#runs.length, isLater)];
    if (!run) return this.length;
    return run.offset + (run.node === node ? countOf(run.node.data.slice(0, position)) : 0);
  }

  /**
   * Of the first character whose middle is below a height in the window.
   * @param {number} y
   */
  offsetBelow(y) {
    const isBelow = (/** @type {number} */ offset) => {
      const box = this.box(offset);
      return box !== undefined && box.top + box.height / 2 > y;
    };
    // Columns and floats are not in order of height.
    return this.length === 0 || isBelow(0) ? 0 : firstThat(this.length, isBelow);
  }

  /** @param {number} offset */
  #locate(offset) {
    const wanted = Math.min(offset, this.length - 1);
    const next = firstThat(this.#runs.length, (index) => this.#runs[index].offset > wanted);
    const run = this.#runs[Math.max(0, next - 1)];
    const within = Math.max(0, wanted - run.offset);
    return { node: run.node, ...boundsIn(run.node.data, within, within + 1) };
  }
}
