import API
import Basics
import Database
import Foundation
import JSON
import Library
import Networking
import RPC
import Service
import Sync

/// The whole program in this process, offline, on a folder of its own.
package struct TemporaryLibrary: Sendable {
  package let folder = TemporaryFolder()
  package let service: Service
  package let methods: MethodTable

  package init() throws {
    var web = Web.Configuration()
    web.isOffline = true
    let sources = SourceContext(
      web: Web(web), cache: ResponseCache(folder: nil), clock: WallClock(),
      environment: Environment([:], sources: Service.sources))
    let store = Store(folder: folder.path, migrator: .almanac)
    try store.open()
    service = Service(
      store: store, cacheFolder: folder.path,
      sources: sources,
      sync: SyncConfiguration(
        git: Git.Configuration(variables: ["PATH": "/usr/bin:/bin:/usr/local/bin"]), version: "test"
      ))
    methods = API(service).methods
  }

  @discardableResult
  package func call(_ method: String, _ params: JSON = [:]) async throws -> JSON {
    try await methods.invoke(method, params)
  }

  package func read<Value>(_ body: (Library) throws -> Value) throws -> Value {
    try service.store.database.read { try body(Library($0)) }
  }

  /// Makes one change in the history.
  @discardableResult
  package func edit<Value>(_ body: (LibraryEditor) throws -> Value) throws -> Changed<Value> {
    try service.editLibrary(
      RequestContext(name: "test", activity: Activity(), reserving: .snapshot), body)
  }

  @discardableResult
  package func undo(_ change: Int? = nil) throws -> [Conflict] {
    try service.undo(
      change, RequestContext(name: "undo", activity: Activity(), reserving: .snapshot)
    ).value.conflicts
  }

  /// Returns the path of a new file in the library's folder.
  package func file(_ name: String, _ text: String) throws -> String {
    let path = folder.path + "/" + name
    try text.write(toFile: path, atomically: false, encoding: .utf8)
    return path
  }
}
