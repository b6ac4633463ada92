// The part of VS Code's API that this extension uses, so that checking it needs no npm package.

declare module "vscode" {
  type Event<T> = (listener: (value: T) => unknown) => Disposable;

  class EventEmitter<T> {
    event: Event<T>;
    fire(value: T): void;
  }

  class Disposable {
    static from(...parts: Disposable[]): Disposable;
    dispose(): unknown;
  }

  interface CancellationToken {
    isCancellationRequested: boolean;
    onCancellationRequested: Event<unknown>;
  }

  class CancellationTokenSource {
    token: CancellationToken;
    cancel(): void;
  }

  class Uri {
    static file(path: string): Uri;
    static from(parts: { scheme: string; path: string }): Uri;
    static parse(address: string): Uri;
    static joinPath(base: Uri, ...names: string[]): Uri;
    scheme: string;
    path: string;
    fsPath: string;
    with(change: { scheme: string }): Uri;
  }

  class FileSystemError extends Error {
    static NoPermissions(uri: Uri): FileSystemError;
  }

  interface FileSystemProvider {
    onDidChangeFile: Event<unknown>;
    watch(uri: Uri): Disposable;
    stat(uri: Uri): PromiseLike<object>;
    readFile(uri: Uri): PromiseLike<Uint8Array>;
    readDirectory(uri: Uri): unknown[];
    createDirectory(uri: Uri): void;
    delete(uri: Uri): void;
    rename(from: Uri, to: Uri): void;
    writeFile(uri: Uri, content: Uint8Array): void;
  }

  interface CustomEditorContribution {
    viewType: string;
    selector?: { filenamePattern?: string }[];
    priority?: string;
  }

  interface Extension {
    id: string;
    packageJSON: { contributes?: { customEditors?: CustomEditorContribution[] } };
    activate(): PromiseLike<unknown>;
  }

  interface ExtensionContext {
    extensionUri: Uri;
    globalState: Memento;
    workspaceState: Memento;
    secrets: SecretStorage;
    subscriptions: Disposable[];
  }

  interface Memento {
    get(key: string): unknown;
    update(key: string, value: unknown): PromiseLike<void>;
  }

  interface SecretStorage {
    get(key: string): PromiseLike<string | undefined>;
    store(key: string, value: string): PromiseLike<void>;
    delete(key: string): PromiseLike<void>;
    onDidChange: Event<unknown>;
  }

  enum ConfigurationTarget { Global = 1 }
  enum ProgressLocation { Window = 10, Notification = 15 }
  enum StatusBarAlignment { Right = 2 }
  enum TreeItemCollapsibleState { Collapsed = 1, Expanded = 2 }
  enum ViewColumn { Active = -1 }

  class ThemeColor {
    constructor(id: string);
    id: string;
  }

  class ThemeIcon {
    constructor(id: string, color?: ThemeColor);
    id: string;
  }

  class SnippetString {
    appendText(text: string): SnippetString;
  }

  interface TextEditor {
    insertSnippet(text: SnippetString): PromiseLike<boolean>;
  }

  interface Command {
    command: string;
    title: string;
    arguments?: unknown[];
  }

  interface TreeItem {
    id?: string;
    label: string;
    description?: string;
    tooltip?: string;
    accessibilityInformation?: { label: string };
    iconPath?: ThemeIcon | Uri;
    contextValue?: string;
    command?: Command;
    collapsibleState?: TreeItemCollapsibleState;
  }

  interface TreeDataProvider<T> {
    onDidChangeTreeData: Event<T | undefined | void>;
    getChildren(parent?: T): PromiseLike<T[]>;
    getTreeItem(element: T): TreeItem;
  }

  class DataTransferItem {
    constructor(value: unknown);
    value: unknown;
  }

  interface DataTransfer {
    get(type: string): DataTransferItem | undefined;
    set(type: string, item: DataTransferItem): void;
  }

  interface TreeDragAndDropController<T> {
    dragMimeTypes: string[];
    dropMimeTypes: string[];
    handleDrag(source: readonly T[], transfer: DataTransfer): void;
    handleDrop(target: T | undefined, transfer: DataTransfer): PromiseLike<void>;
  }

  interface QuickInput extends Disposable {
    title?: string;
    value: string;
    busy: boolean;
    ignoreFocusOut: boolean;
    onDidChangeValue: Event<string>;
    onDidAccept: Event<void>;
    onDidHide: Event<void>;
    show(): void;
    hide(): void;
  }

  interface InputBox extends QuickInput {
    prompt?: string;
    validationMessage?: string;
  }

  interface QuickPickItem {
    label: string;
    description?: string;
    detail?: string;
    alwaysShow?: boolean;
  }

  interface QuickPick<T extends QuickPickItem> extends QuickInput {
    placeholder?: string;
    matchOnDescription: boolean;
    items: readonly T[];
    selectedItems: readonly T[];
  }

  interface StatusBarItem extends Disposable {
    name?: string;
    text: string;
    backgroundColor?: ThemeColor;
    tooltip?: string;
    command?: Command;
    show(): void;
    hide(): void;
  }

  interface Webview {
    html: string;
    options: { enableScripts: boolean; localResourceRoots: Uri[] };
    cspSource: string;
    asWebviewUri(file: Uri): Uri;
    postMessage(message: PageUpdate): PromiseLike<boolean>;
    onDidReceiveMessage: Event<PageRequest>;
  }

  interface WebviewPanel extends Disposable {
    title: string;
    iconPath?: Uri;
    active: boolean;
    visible: boolean;
    webview: Webview;
    reveal(column?: ViewColumn, preserveFocus?: boolean): void;
    onDidChangeViewState: Event<unknown>;
    onDidDispose: Event<void>;
  }

  interface FileDialogOptions {
    title: string;
    defaultUri: Uri;
    canSelectFiles?: boolean;
    canSelectFolders?: boolean;
    filters?: Record<string, string[]>;
  }

  interface ShowMessage {
    (message: string, ...buttons: string[]): PromiseLike<string | undefined>;
    (
      message: string,
      options: { modal: boolean; detail: string },
      ...buttons: string[]
    ): PromiseLike<string | undefined>;
  }

  namespace window {
    const activeTextEditor: TextEditor | undefined;
    const state: { focused: boolean };
    const onDidChangeWindowState: Event<unknown>;
    const showInformationMessage: ShowMessage;
    const showWarningMessage: ShowMessage;
    const showErrorMessage: ShowMessage;
    function setStatusBarMessage(text: string, milliseconds: number): Disposable;
    function showOpenDialog(options: FileDialogOptions): PromiseLike<Uri[] | undefined>;
    function showSaveDialog(options: FileDialogOptions): PromiseLike<Uri | undefined>;
    function showInputBox(options: {
      title: string;
      prompt: string;
      password?: boolean;
      ignoreFocusOut?: boolean;
    }): PromiseLike<string | undefined>;
    function showQuickPick<T extends QuickPickItem>(
      items: T[] | PromiseLike<T[]>,
      options: { title: string; placeHolder?: string; matchOnDescription?: boolean },
    ): PromiseLike<T | undefined>;
    function withProgress<T>(
      options: { title: string; location: ProgressLocation; cancellable?: boolean },
      task: (
        bar: { report(step: { message?: string; increment?: number }): void },
        token: CancellationToken,
      ) => PromiseLike<T>,
    ): PromiseLike<T>;
    function createInputBox(): InputBox;
    function createQuickPick<T extends QuickPickItem>(): QuickPick<T>;
    function createStatusBarItem(id: string, alignment: StatusBarAlignment): StatusBarItem;
    function createOutputChannel(
      name: string,
    ): Disposable & { appendLine(line: string): void; show(): void };
    function createTreeView<T>(
      id: string,
      options: {
        treeDataProvider: TreeDataProvider<T>;
        dragAndDropController?: TreeDragAndDropController<T>;
      },
    ): Disposable & { description?: string; message?: string; selection: readonly T[] };
    function registerWebviewPanelSerializer(
      type: string,
      serializer: { deserializeWebviewPanel(panel: WebviewPanel): PromiseLike<void> },
    ): Disposable;
    function createWebviewPanel(
      type: string,
      title: string,
      place: { viewColumn: ViewColumn; preserveFocus: boolean },
      options: { enableFindWidget: boolean; retainContextWhenHidden: boolean },
    ): WebviewPanel;
  }

  namespace workspace {
    const workspaceFolders: readonly { uri: Uri }[] | undefined;
    const onDidChangeConfiguration: Event<{ affectsConfiguration(section: string): boolean }>;
    function getConfiguration(section: string): {
      get(name: string): unknown;
      update(name: string, value: unknown, target: ConfigurationTarget): PromiseLike<void>;
    };
    const fs: {
      stat(uri: Uri): PromiseLike<object>;
      readFile(uri: Uri): PromiseLike<Uint8Array>;
      writeFile(uri: Uri, content: Uint8Array): PromiseLike<void>;
    };
    function registerFileSystemProvider(
      scheme: string,
      provider: FileSystemProvider,
      options: { isCaseSensitive: boolean; isReadonly: boolean },
    ): Disposable;
  }

  namespace extensions {
    const all: readonly Extension[];
  }

  namespace commands {
    function registerCommand(id: string, run: (argument: any) => unknown): Disposable;
    function executeCommand(id: string, ...values: unknown[]): PromiseLike<unknown>;
  }

  namespace env {
    const remoteName: string | undefined;
    const clipboard: { writeText(text: string): PromiseLike<void> };
    function openExternal(target: Uri): PromiseLike<boolean>;
  }
}
