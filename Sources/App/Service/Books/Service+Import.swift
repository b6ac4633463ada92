import Basics
import BookImport
import BookModel
import Catalogues
import Database
import Library
import RPC

/// These hold a turn in `books` from reading the file to the commit.
extension Service {
  package func importBooks(from path: String, options: ImportOptions, _ context: RequestContext)
    async throws -> Changed<ImportReport>
  {
    let (file, isbns, lookup) = try await context.inTurn(lanes.books, keepingTurn: true) {
      let file = try ImportFile(
        path: path, options: options, store: self.store, access: context.fileAccess,
        now: self.clock.now, activity: context.activity)
      return try self.read(context) { db in
        (
          file, try file.isbnsToLookUp(for: Library(db)),
          try Settings(readingFrom: db).lookupOptions()
        )
      }
    }
    try await lookUp(isbns, lookup, for: file, context)
    return try await context.inTurn(lanes.books) {
      try self.editLibrary(context, isDryRun: options.isDryRun) { editor in
        try Importer.save(file, with: editor, options: options, activity: context.activity)
      }
    }
  }

  package func loadCatalog(
    at url: String, refresh: Bool, skipsRemoved: Bool, _ context: RequestContext
  ) async throws
    -> Changed<ImportReport>
  {
    let list = OnlineBookList(url: url, cacheFolder: cacheFolder)
    let isLoaded = try await context.inTurn(lanes.books, keepingTurn: true) {
      try self.read(context, list.isLoaded)
    }
    if isLoaded, !refresh { return Changed(ImportReport(format: .hackerbooks)) }
    let file = try await list.download(
      with: sourceContext.web, now: clock.now, activity: context.activity)
    return try await context.inTurn(lanes.books) {
      try self.editLibrary(context) {
        try list.save(file, with: $0, skipsRemoved: skipsRemoved, activity: context.activity)
      }
    }
  }

  /// Hands the answers to `file` a part at a time, so that they do not pile up in memory.
  private func lookUp(
    _ isbns: [ISBN], _ options: LookupOptions, for file: ImportFile, _ context: RequestContext
  ) async throws {
    var done = 0
    var watch = OutageWatch(isOffline: sourceContext.web.configuration.isOffline)
    var outage: Failure?
    for part in isbns.chunks(of: 500) {
      var results: [ISBN: Result<BookRecord, Failure>] = [:]
      do {
        if let outage { throw outage }
        context.activity.report("Looking up ISBNs", done: done, total: isbns.count)
        try await finder.lookUp(part, options) { isbn, result in
          results[isbn] = result.map(\.record)
          done += 1
          context.activity.report("Looking up ISBNs", done: done, total: isbns.count)
          try watch.note(result)
        }
      } catch let failure as Failure where failure.isOutage {
        outage = failure
        for isbn in part where results[isbn] == nil { results[isbn] = .failure(failure) }
      }
      try await context.inTurn(lanes.books, keepingTurn: true) { [results] in
        try file.store(results)
      }
    }
  }
}
