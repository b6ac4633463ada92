const { homedir } = require("node:os");
const vscode = require("vscode");
const { literal } = require("./text");

/** The server reads and writes real files, so a dialog never opens in a virtual workspace. */
function startingFolder() {
  const folder = vscode.workspace.workspaceFolders?.find(({ uri }) => uri.scheme === "file");
  return folder?.uri ?? vscode.Uri.file(homedir());
}

/**
 * @param {string} title
 * @param {Record<string, string[]>} [filters]
 */
async function chooseFile(title, filters) {
  const uris = await vscode.window.showOpenDialog({ title, filters, defaultUri: startingFolder() });
  return uris?.[0].fsPath;
}

/** @param {string} title */
async function chooseFolder(title) {
  const options = { title, canSelectFiles: false, canSelectFolders: true };
  const uris = await vscode.window.showOpenDialog({ ...options, defaultUri: startingFolder() });
  return uris?.[0].fsPath;
}

/**
 * Asks for a line of text and saves it. If that fails, the box stays open and says why.
 * @param {{title: string, prompt: string, value?: string}} options
 * @param {(text: string) => Promise<unknown>} save
 * @returns {Promise<void>}
 */
function askAndSave(options, save) {
  const box = Object.assign(vscode.window.createInputBox(), { ignoreFocusOut: true }, options);
  box.prompt = literal(options.prompt);
  box.onDidChangeValue(() => (box.validationMessage = undefined));
  box.onDidAccept(async () => {
    if (box.busy) return;
    box.busy = true;
    try {
      await save(box.value.trim());
      box.hide();
    } catch (error) {
      box.validationMessage = literal(/** @type {Error} */ (error).message);
      box.busy = false;
    }
  });
  return new Promise((resolve) => {
    box.onDidHide(() => resolve(void box.dispose()));
    box.show();
  });
}

/**
 * The dialog asks before it lets an existing file be chosen.
 * @param {string} title
 * @param {string} name
 */
function chooseDestination(title, name) {
  const defaultUri = vscode.Uri.joinPath(startingFolder(), name);
  return vscode.window.showSaveDialog({ title, defaultUri });
}

/**
 * Shows a request's progress in a notification whose Cancel button cancels the request.
 * @template Result
 * @param {string} title
 * @param {(options: import("../server/connection").CallOptions) => Promise<Result>} request
 * @param {(progress: Almanac.Progress) => string} describe
 */
function withProgress(title, request, describe = ({ message }) => message) {
  const location = vscode.ProgressLocation.Notification;
  const options = { title: literal(title), location, cancellable: true };
  return vscode.window.withProgress(options, (bar, token) => {
    let shown = 0;
    /** @param {Almanac.Progress} progress */
    function onProgress(progress) {
      const percent = progress.total ? (100 * progress.done) / progress.total : 0;
      // The bar cannot go back when a second stage counts from nought.
      const increment = percent > shown ? percent - shown : undefined;
      shown = Math.max(shown, percent);
      bar.report({ message: describe(progress), increment });
    }
    return request({ token, onProgress });
  });
}

module.exports = { askAndSave, chooseDestination, chooseFile, chooseFolder, withProgress };
