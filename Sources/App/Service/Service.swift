import Basics
import BookFiles
import BookModel
import Catalogues
import Database
import Dispatch
import JSON
import Library
import Networking
import RPC
import Sync
import Synchronization
import Weather

/// The work that joins the database, the services and the disk. It knows no protocol: each
/// function says which turns its `RequestContext` must hold.
package final class Service: Sendable {
  package struct Lanes: Sendable {
    package let books = Lane("books")
    package let cities = Lane("cities")
    /// Lets a lookup read its defaults in order, without waiting behind a slow addition.
    package let settings = Lane("settings")
    /// Only the methods that run git wait here.
    package let sync = Lane("sync")
    /// These two are pools for reading files, which keep no order and hold up no other request.
    let pages = Lane("pages", width: 3)
    let indexing = Lane("indexing")
  }

  package static let sources = BookSources.all + WeatherSources.all + WeatherSources.extras

  package let store: Store
  package let cacheFolder: String
  package let syncConfiguration: SyncConfiguration
  package let lanes = Lanes()
  package let finder: BookFinder
  package let geocoder: Geocoder
  package let forecaster: Forecaster
  let sourceContext: SourceContext
  let attachments: Attachments
  package let passages: PassageIndex
  package let automaticBackups: AutomaticBackups
  let lastContents = Mutex<FileContents?>(nil)
  let lastCities = Mutex<[City]>([])

  package var clock: WallClock { sourceContext.clock }

  package init(store: Store, cacheFolder: String, sources: SourceContext, sync: SyncConfiguration) {
    syncConfiguration = sync
    self.store = store
    self.cacheFolder = cacheFolder
    sourceContext = sources
    automaticBackups = AutomaticBackups(store: store, clock: sources.clock)
    finder = BookFinder(sources)
    attachments = Attachments(
      sources, store: store, cacheFolder: cacheFolder, pacedHosts: finder.coverServices)
    passages = PassageIndex(cacheFolder: cacheFolder)
    let weather = WeatherSources(sources)
    geocoder = Geocoder(weather)
    forecaster = Forecaster(weather)
  }

  /// Sets up on another core what the first request is likely to need, which takes that off its time.
  package static func warmUp() {
    DispatchQueue(label: "almanac.warm-up").async {
      _ = sources
      _ = Schema<Book>.book
      Library.warmUp()
    }
  }

  /// Waits for a backup that is under way.
  package func close() {
    automaticBackups.finish()
    store.close()
  }

  package func read<Value>(_ context: RequestContext, _ body: (Connection) throws -> Value) throws
    -> Value
  {
    try store.database.read(context.activity, body)
  }

  package func readLibrary<Value>(_ context: RequestContext, _ body: (Library) throws -> Value)
    throws -> Value
  {
    try read(context) { try body(Library($0)) }
  }

  /// As `readLibrary`, for a `Handler.offering` in `books`. Such reads that queue up share a transaction, so
  /// `body` must keep to the rules of a `GroupRead`.
  package func readBookInGroup(
    _ context: RequestContext, _ body: @escaping @Sendable (Library) throws -> Book
  ) -> (offer: any Sendable, work: @Sendable () throws -> Book) {
    let read = GroupRead<Book>(context.activity, size: \.textSize.total) { try body(Library($0)) }
    // A snapshot runs outside the lane, and so has nobody behind it.
    let lane = context.isSnapshot ? nil : lanes.books
    return (
      read,
      { [database = store.database] in
        try read.result(in: database) { lane?.claimOffer(GroupRead<Book>.self, at: $0) }
      }
    )
  }

  /// Every change to books and notes goes through here, as one transaction and one change in the
  /// history. A dry run is the same work on a copy, so its result is exactly the real one's.
  package func editLibrary<Value>(
    _ context: RequestContext, isDryRun: Bool = false, isCancellable: Bool = true,
    _ body: (LibraryEditor) throws -> Value
  ) throws -> Changed<Value> {
    let activity = isCancellable ? context.activity : Activity()
    func write(_ transaction: Transaction) throws -> Changed<Value> {
      try edit(in: transaction, context, body)
    }
    guard isDryRun else { return try store.database.write(activity, write) }
    return Changed(try store.database.dryRun(activity, write).value)
  }

  /// As `editLibrary`, in the request's turn in `books`. Such edits that queue up share a sync, so
  /// `body` must keep to the rules of a `GroupCommit`.
  package func editLibraryInGroupCommit<Value>(
    _ context: RequestContext, _ body: @escaping @Sendable (LibraryEditor) throws -> Value
  ) async throws -> Changed<Value> {
    let write = GroupCommit(context.activity) { try self.edit(in: $0, context, body) }
    return try await context.inTurn(lanes.books, offering: write) {
      try write.result(in: self.store.database) {
        self.lanes.books.claimOffer(GroupCommit<Changed<Value>>.self, at: $0)
      }
    }
  }

  private func edit<Value>(
    in transaction: Transaction, _ context: RequestContext, _ body: (LibraryEditor) throws -> Value
  ) throws -> Changed<Value> {
    try edit(in: transaction, method: context.name) { editor in
      editor.fileAccess = context.fileAccess
      return try body(editor)
    }
  }

  func edit<Value>(
    in transaction: Transaction, method: String, _ body: (LibraryEditor) throws -> Value
  )
    throws -> Changed<Value>
  {
    try record(method, in: transaction) { journal in
      try LibraryEditor.edit(in: journal) { editor in
        let value = try body(editor)
        transaction.afterCommit = { [links = editor.linkChanges, library = editor.library] in
          self.tidyDownloads(after: links, in: library)
        }
        return value
      }
    }
  }

  /// Makes a change in the history, and leaves it for the next sync to send.
  private func record<Value>(
    _ method: String, in transaction: Transaction, _ body: (Journal) throws -> Value
  )
    throws -> Changed<Value>
  {
    try Journal.recording(method, at: clock.now, in: transaction) { journal in
      let value = try body(journal)
      try UnsentEdits.markEdits(in: journal)
      return value
    }
  }

  package func editCities<Value>(_ context: RequestContext, _ body: (CityEditor) throws -> Value)
    throws -> Changed<Value>
  {
    try store.database.write(context.activity) { transaction in
      try record(context.name, in: transaction) {
        try body(CityEditor($0))
      }
    }
  }

  /// Follows a commit, so trouble here must not fail the request.
  package func tidyDownloads(after changes: LinkChanges, in library: Library) {
    try? attachments.tidy(after: changes, in: library)
  }

  /// The settings as they are after every earlier request. Uses the turn in `settings`.
  package func settings(_ context: RequestContext) async throws -> Settings {
    try await context.inTurn(lanes.settings) { try self.read(context, Settings.init) }
  }
}
