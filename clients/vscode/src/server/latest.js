const vscode = require("vscode");

/** Runs tasks of which only the newest matters: starting one cancels the one before. */
class Latest {
  #source = new vscode.CancellationTokenSource();

  /**
   * Resolves to nothing if the task was overtaken, whether it succeeded or failed.
   * @template Result
   * @param {(token: vscode.CancellationToken) => Promise<Result>} task
   */
  async run(task) {
    this.cancel();
    const { token } = (this.#source = new vscode.CancellationTokenSource());
    try {
      const result = await task(token);
      return token.isCancellationRequested ? undefined : result;
    } catch (error) {
      if (token.isCancellationRequested) return undefined;
      throw error;
    }
  }

  cancel() {
    this.#source.cancel();
  }
}

module.exports = { Latest };
