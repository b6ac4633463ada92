// The values of the Language Server Protocol, as `almanac --lsp` sends them.

declare namespace LSP {
  type Position = { line: number; character: number };
  type Range = { start: Position; end: Position };
  type TextEdit = { range: Range; newText: string };
  type Hover = { contents: { value: string }; range: Range };

  interface Diagnostic {
    range: Range;
    message: string;
    severity: number;
    source: string;
    code: string;
  }

  interface CompletionList {
    isIncomplete: boolean;
    items: {
      label: string;
      documentation: string;
      filterText: string;
      sortText: string;
      textEdit: TextEdit;
      additionalTextEdits?: TextEdit[];
    }[];
  }

  interface WorkspaceEdit {
    changes?: Record<string, TextEdit[]>;
    documentChanges?: { textDocument: { uri: string; version: number }; edits: TextEdit[] }[];
  }

  interface CodeAction {
    title: string;
    kind: string;
    isPreferred?: boolean;
    diagnostics?: Diagnostic[];
    edit?: WorkspaceEdit;
    command?: import("vscode").Command;
  }
}
