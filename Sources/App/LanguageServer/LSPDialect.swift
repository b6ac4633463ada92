import Basics
import Foundation
import JSON
import Library
import RPC
import Service
import Synchronization

/// The Language Server Protocol, for citing the library's books.
///
/// Notifications are applied on the reader's thread, so a request sees the text that came before it.
/// Requests read the last commit and take no turn, so typing waits for no import.
package final class LSPDialect: Dialect {
  private enum Phase { case starting, serving, shutDown }

  private struct State {
    var phase = Phase.starting
    var exitStatus: Int32 = 0
  }

  private let service: Service
  private let methods: MethodTable
  private let serverInfo: JSON
  private let workspace: Workspace
  private let state = Mutex(State())

  package let unknownID: JSON? = .null
  package let cancelsNetworkWorkAtEnd = true
  package let answersCancelledRequests = true

  package init(service: Service, methods: MethodTable, name: String, version: String) {
    self.service = service
    self.methods = methods
    workspace = Workspace(service)
    serverInfo = ["name": .string(name), "version": .string(version)]
  }

  package func accepts(id: JSON) -> Bool { true }

  /// A save just before the editor quit still gets its bibliography.
  package func finish() -> Int32 {
    workspace.finish()
    return state.withLock { $0.exitStatus }
  }

  package func action(for request: Request) throws -> Action {
    switch (request.method, state.withLock { $0.phase }) {
    case ("exit", let phase):
      state.withLock { $0.exitStatus = phase == .shutDown ? 0 : 1 }
      return call(
        request,
        .immediate {
          $0.client?.endSession()
          return .null
        })
    case ("initialize", .starting):
      return call(request, .immediate { try self.initialize(request.params, client: $0.client) })
    case (_, .starting):
      return .respond(.error(["code": .integer(-32002), "message": "Send initialize first."]))
    case ("initialize", .serving):
      throw Failure(.invalidRequest, "The server is initialized already.")
    case (_, .shutDown): throw Failure(.invalidRequest, "The server has been shut down.")
    case ("shutdown", _):
      state.withLock { $0.phase = .shutDown }
      // Eglot kills the server once it has this reply, so a last save's bibliography comes first.
      workspace.finish()
      return .respond(.result(.null))
    case ("$/cancelRequest", _): return .cancel(id: request.params["id"])
    default: return try serve(request)
    }
  }

  private func serve(_ request: Request) throws -> Action {
    let params = request.params
    let document = workspace[params["textDocument"]["uri"].string]
    switch request.method {
    case "initialized", "$/setTrace": break
    case "textDocument/didOpen": TextDocument(opened: params["textDocument"]).map(workspace.update)
    case "textDocument/didChange":
      guard var document else { break }
      try document.apply(changes: params)
      workspace.update(document)
    case "textDocument/didSave": document.map(workspace.didSave)
    case "textDocument/didClose": document.map { workspace.close($0.uri) }
    case "workspace/didChangeConfiguration": workspace.configure(params["settings"]["almanac"])
    case "textDocument/completion":
      return read(request, document) { document, library, _ in
        try CitationCompletion.list(at: params["position"], in: document, library: library)
      }
    case "textDocument/hover":
      let asMarkdown = workspace.capabilities.showsMarkdown
      return read(request, document) { document, library, _ in
        try Hover.content(
          at: params["position"], in: document, asMarkdown: asMarkdown,
          library: library)
      }
    case "textDocument/codeAction":
      return read(request, document) { [workspace] document, library, activity in
        try CodeActions(in: document, library: library, capabilities: workspace.capabilities).list(
          for: params, files: workspace.files, activity: activity)
      }
    case "workspace/executeCommand":
      let command = try AddAndCite(params)
      return call(request, .task(turns: []) { try await self.run(command, $0) })
    default:
      throw Failure(
        .methodNotFound, "This language server has no method '\(request.method.excerpt)'.")
    }
    return .respond(.result(.null))
  }

  private func initialize(_ params: JSON, client: (any Client)?) throws -> JSON {
    state.withLock { $0.phase = .serving }
    workspace.configure(params["initializationOptions"])
    try workspace.connect(to: client, with: ClientCapabilities(params["capabilities"]))
    watch(parent: params["processId"].int.flatMap { pid_t(exactly: $0) })
    return [
      "capabilities": [
        "positionEncoding": "utf-16",
        "textDocumentSync": ["openClose": true, "change": 1, "save": ["includeText": false]],
        "completionProvider": ["triggerCharacters": ["@", "{", ",", "<"]], "hoverProvider": true,
        "codeActionProvider": workspace.capabilities.takesActionLiterals
          ? ["codeActionKinds": ["quickfix", "refactor.rewrite"]] : true,
        "executeCommandProvider": ["commands": [.string(AddAndCite.command)]],
      ], "serverInfo": serverInfo,
    ]
  }

  /// Watches the files that were read, and the editor. An editor in another container has a process
  /// id that means nothing here, so only an editor that was seen running can be found gone.
  private func watch(parent: pid_t?) {
    @Sendable func isRunning(_ id: pid_t) -> Bool { id > 0 && (kill(id, 0) == 0 || errno == EPERM) }
    let parent = parent.flatMap { isRunning($0) ? $0 : nil }
    Background.run { [workspace] in
      while (try? await Background.sleep(for: .seconds(1))) != nil {
        try? await DispatchQueue.disk.perform {
          if workspace.files.forgetChanges() { workspace.checkAll() }
          guard let parent, !isRunning(parent) else { return }
          workspace.finish()
          _exit(1)
        }
      }
    }
  }

  private func run(_ command: AddAndCite, _ call: Call) async throws -> JSON {
    let book = try await methods.invoke("addBook", command.params)["book"]
    let capabilities = workspace.capabilities
    let edit = try await call.context.outOfTurn { [self] () -> JSON? in
      guard capabilities.appliesEdits, let document = workspace[command.uri] else { return nil }
      let key = try service.readLibrary(call.context) {
        try $0.citationKey(of: $0.book(id: book["id"].int ?? 0), isAllowed: document.syntax.allows)
      }
      return try command.edit(
        citing: key, in: document, versioned: capabilities.takesVersionedEdits)
    }
    if let edit,
      try await call.client?.request("workspace/applyEdit", ["label": "Cite", "edit": edit])[
        "applied"] == true
    {
      return .null
    }
    let message =
      "The book is saved as \(book["citationKey"].string ?? ""), but \(capabilities.appliesEdits ? "the text has changed" : "this editor takes no edits"), so it is not cited."
    call.client?.notify("window/showMessage", ["type": 3, "message": .string(message)])
    return .null
  }

  /// A document that is not open, or has no citations, gets null.
  private func read(
    _ request: Request, _ document: TextDocument?,
    _ work: @escaping @Sendable (TextDocument, Library, Activity) throws -> JSON
  ) -> Action {
    guard let document else { return .respond(.result(.null)) }
    let handler = Handler<JSON>.inTurn(service.lanes.books) { [service] call in
      try service.readLibrary(call.context) { try work(document, $0, call.context.activity) }
    }
    return call(request, handler, params: ["snapshot": true])
  }

  private func call(_ request: Request, _ handler: Handler<JSON>, params: JSON = [:]) -> Action {
    let method = Method(request.method, "", effect: .reads, result: Schema.json([:])) { _ in handler
    }
    return .call(Invocation(method: method, params: params))
  }
}
