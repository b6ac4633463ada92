/** With this many crashes in a minute, starting again would only make another. */
const CRASH_LIMIT = 3;

/** Tells a process that crashed once from one that keeps crashing. */
class Crashes {
  /** @type {number[]} */
  #times = [];

  /** Counts one, and says whether the process is worth starting again. */
  add() {
    const now = Date.now();
    this.#times = [...this.#times.filter((time) => now - time < 60_000), now];
    return this.#times.length < CRASH_LIMIT;
  }

  forget() {
    this.#times = [];
  }
}

module.exports = { Crashes };
