// The part of VS Code's API for documents and language features that this extension uses.

declare module "vscode" {
  type DocumentSelector = { scheme: string; language?: string; pattern?: string }[];
  type Provide<Place extends unknown[], Result> = (
    ...values: [TextDocument, ...Place, CancellationToken]
  ) => PromiseLike<Result | null | undefined>;

  interface Position {
    line: number;
    character: number;
  }

  class Range {
    constructor(startLine: number, startCharacter: number, endLine: number, endCharacter: number);
    start: Position;
    end: Position;
  }

  interface TextDocument {
    uri: Uri;
    languageId: string;
    version: number;
    isClosed: boolean;
    getText(): string;
  }

  class TextEdit {
    constructor(range: Range, newText: string);
  }

  class WorkspaceEdit {
    replace(uri: Uri, range: Range, newText: string): void;
  }

  class MarkdownString {
    constructor(value: string);
    value: string;
  }

  class Hover {
    constructor(contents: MarkdownString, range: Range);
  }

  enum CompletionItemKind { Reference = 17 }

  class CompletionItem {
    constructor(label: { label: string; detail: string }, kind: CompletionItemKind);
  }

  class CompletionList {
    constructor(items: CompletionItem[], isIncomplete: boolean);
  }

  class Diagnostic {
    constructor(range: Range, message: string, severity: number);
  }

  class CodeActionKind {
    static Empty: CodeActionKind;
    append(parts: string): CodeActionKind;
  }

  class CodeAction {
    constructor(title: string, kind: CodeActionKind);
  }

  namespace languages {
    function match(selector: DocumentSelector, document: TextDocument): number;
    function createDiagnosticCollection(
      name: string,
    ): Disposable & { set(uri: Uri, diagnostics: Diagnostic[]): void; clear(): void };
    function registerCompletionItemProvider(
      selector: DocumentSelector,
      provider: { provideCompletionItems: Provide<[Position], CompletionList> },
      ...triggers: string[]
    ): Disposable;
    function registerHoverProvider(
      selector: DocumentSelector,
      provider: { provideHover: Provide<[Position], Hover> },
    ): Disposable;
    function registerCodeActionsProvider(
      selector: DocumentSelector,
      provider: { provideCodeActions: Provide<[Range, unknown], CodeAction[]> },
    ): Disposable;
  }

  namespace workspace {
    const textDocuments: readonly TextDocument[];
    const onDidOpenTextDocument: Event<TextDocument>;
    const onDidSaveTextDocument: Event<TextDocument>;
    const onDidCloseTextDocument: Event<TextDocument>;
    const onDidChangeTextDocument: Event<{ document: TextDocument; contentChanges: unknown[] }>;
    function applyEdit(edit: WorkspaceEdit): PromiseLike<boolean>;
    function registerTextDocumentContentProvider(
      scheme: string,
      provider: { provideTextDocumentContent(uri: Uri): string },
    ): Disposable;
  }
}
