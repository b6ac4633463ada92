import Foundation

@testable import API
@testable import Basics
@testable import Database
@testable import Networking
@testable import RPC
@testable import Service

final class TemporaryFolder: Sendable {
  let path = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString).path

  deinit { try? FileManager.default.removeItem(atPath: path) }
}

/// The whole program in this process, offline, on a folder of its own.
struct TemporaryLibrary {
  let folder = TemporaryFolder()
  let service: Service
  let methods: MethodTable

  init() throws {
    var web = Web.Configuration()
    web.isOffline = true
    let sources = SourceContext(
      web: Web(web), cache: ResponseCache(folder: nil), clock: WallClock(),
      environment: Environment([:], sources: Service.sources))
    let store = Store(folder: folder.path, migrator: .almanac)
    try store.open()
    service = Service(
      store: store, cacheFolder: folder.path,
      sources: sources)
    methods = API(service).methods
  }
}
