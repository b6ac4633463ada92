import Basics
import BookModel
import Catalogues
import Database
import Library
import Networking
import RPC

package struct CompletionReport: Sendable {
  package struct Completed: Sendable {
    package let id: Int
    package let title: String
    package let fields: [String]
    package let sources: [String]
  }

  package struct Problem: Sendable {
    package let id: Int
    package let title: String
    package let reason: String
  }

  /// The length of each list. The counts go on.
  package static let maxListed = 200

  package var matched = 0
  package var count = 0
  package var notFound = 0
  package var failed = 0
  package var isCancelled = false
  package var books: [Completed] = []
  package var problems: [Problem] = []
  package var attributions: [Attribution] = []
}

/// The lookups of one `completeBooks`, until they are saved.
private struct CompletionRun: Sendable {
  var report = CompletionReport()
  var watch: OutageWatch
  /// Only those that add something.
  var supplements: [(id: Int, supplement: Supplement)] = []
  var done = 0
  var firstFailure: Failure?

  mutating func note(_ result: Result<Supplement, Failure>, for book: Book, _ activity: Activity)
    throws
  {
    switch result {
    case .success(let supplement):
      var completed = book
      if !supplement.apply(to: &completed).isEmpty { supplements.append((book.id, supplement)) }
    case .failure(let failure):
      guard failure.kind != .cancelled else { throw failure }
      if failure.kind == .noMatch { report.notFound += 1 } else { report.failed += 1 }
      if failure.kind != .noMatch { firstFailure = firstFailure ?? failure }
      if report.problems.count < CompletionReport.maxListed {
        report.problems.append(
          .init(id: book.id, title: book.title.excerpt, reason: failure.message))
      }
    }
    done += 1
    activity.report("Completing books", done: done, total: report.matched)
    try watch.note(result)
  }

  func save(with editor: LibraryEditor) throws -> CompletionReport {
    editor.journal.isByHand = false
    var report = report
    for (id, supplement) in supplements.sorted(by: { $0.id < $1.id }) {
      // Another process may have changed or removed it meanwhile.
      guard var book = try editor.library.book(ifSaved: id), supplement.suits(book) else {
        continue
      }
      let hadAuthors = !book.authors.isEmpty
      let fields = supplement.apply(to: &book)
      guard !fields.isEmpty else { continue }
      if !hadAuthors { try editor.insert(sortNames: supplement.record.sortNames, of: book.authors) }
      try editor.update(id: id) { $0 = book }
      report.count += 1
      report.attributions = (report.attributions + supplement.attributions).uniqued(by: \.text)
      guard report.books.count < CompletionReport.maxListed else { continue }
      report.books.append(
        .init(id: id, title: book.title.excerpt, fields: fields, sources: supplement.sources))
    }
    return report
  }
}

extension Service {
  /// Holds a turn in `books` from the first lookup to the commit. Once that turn has come, a
  /// cancellation ends the lookups, and what they found is still saved.
  package func completeBooks(
    _ filter: BookFilter, source: SourceChoice?, isDryRun: Bool, _ context: RequestContext
  ) async throws -> Changed<CompletionReport> {
    let (ids, options) = try await context.inTurn(lanes.books, keepingTurn: true) {
      context.keepTurnsWhenCancelled()
      return try self.read(context) {
        (try Library($0).ids(filter), try Settings(readingFrom: $0).lookupOptions(source: source))
      }
    }
    var run = CompletionRun(
      watch: OutageWatch(isOffline: sourceContext.web.configuration.isOffline))
    run.report.matched = ids.count
    do {
      try await lookUp(ids, options, into: &run, context)
    } catch {
      let failure = Failure(error)
      guard failure.kind == .cancelled || failure.isOutage else { throw failure }
      run.report.isCancelled = failure.kind == .cancelled
      if failure.isOutage { run.report.failed += ids.count - run.done }
    }
    if let failure = run.firstFailure, run.report.failed == ids.count { throw failure }
    if run.report.isCancelled, run.supplements.isEmpty { throw Failure.cancelled }
    return try await context.inTurn(lanes.books) { [run] in
      try self.editLibrary(context, isDryRun: isDryRun, isCancellable: false, run.save)
    }
  }

  private func lookUp(
    _ ids: [Int], _ options: LookupOptions, into run: inout CompletionRun, _ context: RequestContext
  ) async throws {
    for part in ids.chunks(of: 500) {
      let books = try await context.inTurn(lanes.books, keepingTurn: true) {
        try self.readLibrary(context) { try part.compactMap($0.book(ifSaved:)) }
      }
      let byISBN = Dictionary(grouping: books, by: \.isbn)
      try await finder.lookUp(books.compactMap(\.isbn), options) { isbn, result in
        for book in byISBN[isbn] ?? [] {
          try run.note(result.map(Supplement.init), for: book, context.activity)
        }
      }
      for book in byISBN[nil] ?? [] {
        let result = await Result(awaiting: { try await finder.supplement(of: book, options) })
        try run.note(result.mapError { Failure($0) }, for: book, context.activity)
        try Task.checkCancellation()
      }
    }
  }
}
