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
    var capabilities = ClientCapabilities()
    var keepsBibliography = false
    /// The documents that have been saved since they were opened.
    var saved: Set<String> = []
    var isFollowingQueued = false
  }

  let files = FileScans()
  private let service: Service
  private let state = Mutex(State())
  /// One job at a time, so that a document's diagnostics are sent in order.
  private let queue = DispatchQueue(label: "almanac.workspace")

  init(_ service: Service) { self.service = service }

  subscript(uri: String?) -> TextDocument? { state.withLock { $0.documents[uri ?? ""] } }

  var capabilities: ClientCapabilities { state.withLock { $0.capabilities } }

  func connect(to client: (any Client)?, with capabilities: ClientCapabilities) throws {
    state.withLock { ($0.client, $0.capabilities) = (client, capabilities) }
    try service.store.subscribe(to: [.books]) { [self] _, _ in
      checkAll()
      followLibrary()
    }
  }

  func configure(_ options: JSON) {
    guard let keeps = options["keepBibliography"].bool else { return }
    state.withLock { $0.keepsBibliography = keeps }
  }

  func update(_ document: TextDocument) {
    state.withLock { $0.documents[document.uri] = document }
    check(document.uri)
  }

  func close(_ uri: String) {
    let (isKnown, isLast) = state.withLock {
      $0.saved.remove(uri)
      return ($0.documents.removeValue(forKey: uri) != nil, $0.documents.isEmpty)
    }
    guard isKnown else { return }
    queue.async { [self] in
      publish([], for: uri, version: .null)
      if isLast { files.forgetAll() }
    }
  }

  func checkAll() { for uri in state.withLock({ Array($0.documents.keys) }) { check(uri) } }

  func didSave(_ document: TextDocument) {
    guard state.withLock({ $0.keepsBibliography }) else { return }
    state.withLock { _ = $0.saved.insert(document.uri) }
    queue.async { [self] in
      keepBibliography(of: document, scan: document.syntax.scan(document.text), mayCreate: true)
    }
  }

  /// For the text that was saved, since that is what a build reads. Edits that come while this is queued share it.
  private func followLibrary() {
    guard state.withLock({ $0.keepsBibliography && !exchange(&$0.isFollowingQueued, with: true) })
    else { return }
    queue.async { [self] in
      let (documents, saved) = state.withLock {
        $0.isFollowingQueued = false
        return ($0.documents, $0.saved)
      }
      for (uri, document) in documents where document.path.map(Files.exists) == true {
        keepBibliography(of: document, scan: nil, mayCreate: saved.contains(uri))
      }
    }
  }

  private func keepBibliography(of document: TextDocument, scan: Scan?, mayCreate: Bool) {
    guard let path = document.path, path.fileEnding != "bib" else { return }
    read { library, activity in
      try Project(of: path, in: document.syntax, scan: scan, files: files, activity: activity)
        .keepBibliographies(from: library, mayCreate: mayCreate)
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
        let keys = try Project.localKeys(of: document, scan, files: files, activity: activity)
        let found = try Diagnostics(document: document, library: library, localKeys: keys).all(
          in: scan, activity: activity)
        publish(found, for: uri, version: document.version)
      }
    }
  }

  private func publish(_ diagnostics: [JSON], for uri: String, version: JSON) {
    guard let client = state.withLock({ $0.client }) else { return }
    var params: JSON = ["uri": .string(uri), "diagnostics": .array(diagnostics)]
    if version.int != nil, capabilities.takesDiagnosticVersions {
      params = params.adding("version", version)
    }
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
