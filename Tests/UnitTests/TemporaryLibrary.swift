import AlmanacAPI
import AlmanacCore
import AlmanacSources
import AlmanacStore
import AlmanacWorkflows
import Foundation
import HTTP
import Methods

final class TemporaryFolder: Sendable {
  let path = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString).path

  deinit { try? FileManager.default.removeItem(atPath: path) }
}

/// The whole program in this process, offline, on a folder of its own.
struct TemporaryLibrary {
  let folder = TemporaryFolder()
  let workflows: Workflows
  let methods: MethodTable

  init() throws {
    var web = Web.Configuration()
    web.isOffline = true
    let sources = SourceContext(
      web: Web(web), cache: ResponseCache(folder: nil), clock: WallClock(),
      environment: Environment([:], sources: Workflows.sources))
    let store = Store(folder: folder.path, migrator: .almanac)
    try store.open()
    workflows = Workflows(
      store: store, cacheFolder: folder.path,
      sources: sources)
    methods = API(workflows).methods
  }
}
