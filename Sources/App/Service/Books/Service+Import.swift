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
    if !file.doisToLookUp.isEmpty, finder.asksForDOIs(lookup) {
      try await lookUpDOIs(lookup, for: file, context)
    }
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

  /// One at a time, as Crossref asks.
  private func lookUpDOIs(_ options: LookupOptions, for file: ImportFile, _ context: RequestContext)
    async throws
  {
    var outage: Failure?
    for (done, doi) in file.doisToLookUp.enumerated() {
      context.activity.report("Looking up DOIs", done: done, total: file.doisToLookUp.count)
      let result = await Result(awaiting: { [outage] in
        if let outage { throw outage }
        return try await finder.lookUp(doi, options).record
      }).mapError { Failure($0) }
      try Task.checkCancellation()
      if case .failure(let failure) = result, failure.isOutage { outage = failure }
      try await context.inTurn(lanes.books, keepingTurn: true) {
        try file.store([doi.name: result])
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
      var results: [String: Result<BookRecord, Failure>] = [:]
      do {
        if let outage { throw outage }
        context.activity.report("Looking up ISBNs", done: done, total: isbns.count)
        try await finder.lookUp(part, options) { isbn, result in
          results[isbn.digits] = result.map(\.record)
          done += 1
          context.activity.report("Looking up ISBNs", done: done, total: isbns.count)
          try watch.note(result)
        }
      } catch let failure as Failure where failure.isOutage {
        outage = failure
        for isbn in part where results[isbn.digits] == nil {
          results[isbn.digits] = .failure(failure)
        }
      }
      try await context.inTurn(lanes.books, keepingTurn: true) { [results] in
        try file.store(results)
      }
    }
  }
}
