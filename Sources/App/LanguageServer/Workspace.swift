import Basics
import BookImport
import Dispatch
import JSON
import Library
import RPC
import Service
import Synchronization

/// The open documents, and the work on them that nobody asks for: diagnostics and kept bibliographies.
final class Workspace: Sendable {
  private struct State {
    var documents: [String: TextDocument] = [:]
    var client: (any Client)?
    var unchecked: Set<String> = []
    var warnings: Set<String> = []
  }

  let project = Project()
  private let service: Service
  private let state = Mutex(State())
  /// One job at a time, so that a document's diagnostics are sent in order.
  private let queue = DispatchQueue(label: "almanac.workspace")

  init(_ service: Service) { self.service = service }

  subscript(uri: String?) -> TextDocument? { state.withLock { $0.documents[uri ?? ""] } }

  func connect(to client: (any Client)?) throws {
    state.withLock { $0.client = client }
    try service.store.subscribe(to: [.books]) { [self] _, _ in checkAll() }
  }

  func update(_ document: TextDocument) {
    state.withLock { $0.documents[document.uri] = document }
    check(document.uri)
  }

  func close(_ uri: String) {
    let (isKnown, isLast) = state.withLock {
      ($0.documents.removeValue(forKey: uri) != nil, $0.documents.isEmpty)
    }
    guard isKnown else { return }
    queue.async { [self] in
      publish([], for: uri, version: .null)
      if isLast { project.forgetAll() }
    }
  }

  func checkAll() { for uri in state.withLock({ Array($0.documents.keys) }) { check(uri) } }

  /// Writes `paper.bib` beside `paper.md`.
  func keepBibliography(of document: TextDocument) {
    guard let path = document.path.map({ $0.withoutFileEnding + ".bib" }), path != document.path
    else { return }
    queue.async { [self] in
      read { library, activity in
        let scan = document.syntax.scan(document.text)
        // A key that two bibliographies define is an error.
        let elsewhere = try project.keys(of: document, scan, except: path, activity: activity)
        let keys = Set(scan.citations.map(\.key)).subtracting(elsewhere)
        try KeptBibliography(path: path).update(citing: keys, from: library)
      }
    }
  }

  /// Blocks until the jobs so far are done.
  func finish() { queue.sync {} }

  /// Changes that come while a check is queued share that check.
  private func check(_ uri: String) {
    guard state.withLock({ $0.unchecked.insert(uri).inserted }) else { return }
    queue.async { [self] in
      state.withLock { _ = $0.unchecked.remove(uri) }
      guard let document = self[uri] else { return }
      read { library, activity in
        let scan = document.syntax.scan(document.text)
        let keys = try project.keys(of: document, scan, activity: activity)
        let found = try Diagnostics(document: document, library: library, localKeys: keys).all(
          in: scan, activity: activity)
        publish(found, for: uri, version: document.version)
      }
    }
  }

  private func publish(_ diagnostics: [JSON], for uri: String, version: JSON) {
    guard let client = state.withLock({ $0.client }) else { return }
    var params: JSON = ["uri": .string(uri), "diagnostics": .array(diagnostics)]
    if version.int != nil { params = params.adding("version", version) }
    client.waitForRoom()
    client.notify("textDocument/publishDiagnostics", params)
  }

  /// A failure is shown once, since it would come again at every keystroke or save.
  private func read(_ work: (Library, Activity) throws -> Void) {
    let activity = Activity()
    do { try service.store.database.read(activity) { try work(Library($0), activity) } } catch {
      let message = Failure(error).message
      let client = state.withLock { $0.warnings.insert(message).inserted ? $0.client : nil }
      client?.notify("window/showMessage", ["type": 2, "message": .string(message)])
    }
  }
}
