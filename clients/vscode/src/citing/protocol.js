// Turns the language server's values into VS Code's, and back.

const vscode = require("vscode");

/** The server's command, which reaches it through one of VS Code's by the same name. */
const ADD_AND_CITE = "almanac.addAndCite";

/** @param {vscode.TextDocument} document */
function identify(document) {
  return { uri: document.uri.toString() };
}

/**
 * Both count UTF-16 units.
 * @param {LSP.Position} position
 */
function fromPosition({ line, character }) {
  return { line, character };
}

/** @param {LSP.Range} range */
function toRange({ start, end }) {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

/** @param {LSP.CompletionList} list */
function toCompletions({ items, isIncomplete }) {
  const completions = items.map((item) => {
    // The server's label is the key, two spaces, and the book.
    const [key, ...book] = item.label.split("  ");
    const label = { label: key, detail: `  ${book.join("  ")}` };
    return Object.assign(new vscode.CompletionItem(label, vscode.CompletionItemKind.Reference), {
      documentation: item.documentation,
      filterText: item.filterText,
      sortText: item.sortText,
      insertText: item.textEdit.newText,
      range: toRange(item.textEdit.range),
      additionalTextEdits: item.additionalTextEdits?.map(
        ({ range, newText }) => new vscode.TextEdit(toRange(range), newText),
      ),
    });
  });
  return new vscode.CompletionList(completions, isIncomplete);
}

/**
 * A MarkdownString is untrusted unless told otherwise, so it runs no command and shows no HTML.
 * @param {LSP.Hover} hover
 */
function toHover({ contents, range }) {
  return new vscode.Hover(new vscode.MarkdownString(contents.value), toRange(range));
}

/** @param {LSP.Diagnostic} diagnostic */
function toDiagnostic({ range, message, severity, source, code }) {
  const diagnostic = new vscode.Diagnostic(toRange(range), message, severity - 1);
  return Object.assign(diagnostic, { source, code });
}

/** @param {LSP.WorkspaceEdit} edit */
function toWorkspaceEdit({ changes = {}, documentChanges = [] }) {
  const result = new vscode.WorkspaceEdit();
  const plain = Object.entries(changes).map(([uri, edits]) => ({ textDocument: { uri }, edits }));
  for (const { textDocument, edits } of [...plain, ...documentChanges]) {
    const uri = vscode.Uri.parse(textDocument.uri);
    for (const { range, newText } of edits) result.replace(uri, toRange(range), newText);
  }
  return result;
}

/** @param {LSP.CodeAction} action */
function toCodeAction({ title, kind, isPreferred, diagnostics, edit, command }) {
  const action = new vscode.CodeAction(title, vscode.CodeActionKind.Empty.append(kind));
  return Object.assign(action, {
    isPreferred,
    diagnostics: diagnostics?.map(toDiagnostic),
    edit: edit && toWorkspaceEdit(edit),
    command,
  });
}

module.exports = {
  ADD_AND_CITE,
  fromPosition,
  identify,
  toCodeAction,
  toCompletions,
  toDiagnostic,
  toHover,
  toWorkspaceEdit,
};
