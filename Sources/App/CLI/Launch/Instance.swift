import API
import Basics
import Database
import Networking
import RPC
import Service
import Sync

/// Almanac, put together as the flags and variables say. Its data is not touched until `open`.
package struct Instance: Sendable {
  package let options: GlobalOptions
  package let folders: Folders
  private let sources: SourceContext
  package let service: Service
  package let methods: MethodTable

  /// A checkup really asks the services, whatever they have answered or refused before, and waits
  /// less long for them.
  package init(
    options: GlobalOptions, variables: [String: String], isCheckup: Bool = false,
    mayPrompt: Bool = false
  )
    throws
  {
    self.options = options
    folders = try Folders(options: options, environment: variables)
    let store = Store(
      folder: folders.data, migrator: .almanac, hasRepeatableUIDs: options.isRecordingOrReplaying)
    let cacheFolder = isCheckup ? nil : folders.cache
    var options = options
    if isCheckup, options.timeout == nil { options.timeout = .seconds(8) }
    sources = try UsageError.catching {
      try SourceContext(options, variables: variables, cacheFolder: cacheFolder)
    }
    let keyVariables = Service.sources.keyVariables
    var git = Git.Configuration(variables: variables.filter { !keyVariables.contains($0.key) })
    git.isOffline = options.isOffline || options.replayPath != nil
    git.patience = sources.web.configuration.timeout * (isCheckup ? 1 : 3)
    git.mayPrompt = mayPrompt
    service = Service(
      store: store, cacheFolder: folders.cache, sources: sources,
      sync: SyncConfiguration(git: git, version: About.version))
    methods = API(service).methods
  }

  /// Creates or upgrades the library, and starts the recording.
  package func open() throws {
    try service.store.open()
    if !options.isRecordingOrReplaying { service.automaticBackups.start() }
    try startRecording()
  }

  package func close() {
    service.close()
    folders.scratch?.remove()
  }

  package func startRecording() throws {
    guard let recorder = sources.web.configuration.recorder else { return }
    try UsageError.catching {
      try service.store.refuseOwnFile(Files.absolute(recorder.path), parameter: "--record")
      try Store.refuseOtherDatabase(Files.resolved(recorder.path) ?? recorder.path)
      try recorder.start()
    }
  }
}

extension UsageError {
  /// For work that can only fail through a flag or variable.
  fileprivate static func catching<Value>(_ body: () throws -> Value) throws -> Value {
    do { return try body() } catch { throw UsageError(Failure(error).message) }
  }
}

extension SourceContext {
  /// The clock, keys and network that a run sees: the real ones, or those of a recording.
  fileprivate init(
    _ options: GlobalOptions, variables: [String: String], cacheFolder: String?
  ) throws {
    var environment = Environment(variables, sources: Service.sources)
    var web = try environment.webConfiguration(product: "Almanac/\(About.version)")
    web.replayer = try options.replayPath.map(Replayer.init)
    web.timeout = options.timeout ?? web.timeout
    web.isOffline = options.isOffline
    web.allowsPrivateHosts = options.allowsPrivateHosts
    web.frozenAt = options.now
    web.ledgerFolder = cacheFolder.map { $0 + "/calls" }

    let header = web.replayer?.header
    if let header { environment.assume(header) }
    // A recording freezes the clock too, so that its replay gives the same replies.
    let recordedAt = options.recordPath.map { _ in WallClock().now }
    let clock = WallClock(frozenAt: options.now ?? header?.now ?? recordedAt)
    web.recorder = options.recordPath.map {
      Recorder(path: $0, header: environment.recordingHeader(at: clock.now))
    }
    self.init(
      web: Web(web),
      cache: ResponseCache(folder: options.isRecordingOrReplaying ? nil : cacheFolder),
      clock: clock, environment: environment)
  }
}
