import Basics
import BookModel
import Networking

extension BookFinder {
  private typealias Outcome = Result<Answer<BookRecord?>, any Error>

  /// Two batches of summaries and two of editions, whose works fit in one call.
  private static let groupSize = 50
  /// Unlike Open Library's, a catalogue's "no such book" is no sign of a fault.
  private static let secondsCatalogueMissIsFresh = 86_400

  package func lookUp(_ isbn: ISBN, _ options: LookupOptions) async throws -> FoundBook {
    try await lookUp(isbn, options, known: [:])
  }

  /// Asks only the sources that have covers, and only until one has the book.
  package func coverURL(of isbn: ISBN, _ options: LookupOptions) async throws -> String? {
    var lookup = LookupResult(isbn)
    for provider in try providers(for: options, suiting: { !$0.source.isCatalogue })
    where lookup.best == nil {
      try lookup.note(await summary(of: isbn, from: provider, options), from: provider)
    }
    return try lookup.result(isRaw: false).book.coverURL
  }

  /// Looks up many ISBNs, in the same batches every time so that a recording replays. `receive`
  /// gets each distinct ISBN once, and throws to stop.
  package func lookUp(
    _ isbns: [ISBN], _ options: LookupOptions,
    receive: (ISBN, Result<FoundBook, Failure>) throws -> Void
  ) async throws {
    func finish(_ isbn: ISBN, known: [String: Outcome] = [:]) async throws {
      let result = await Result(awaiting: {
        try await lookUp(isbn, options, known: known)
      })
      try Task.checkCancellation()
      try receive(isbn, result.mapError { Failure($0) })
    }
    let isbns = isbns.uniqued { $0 }
    let first = try? providers(for: options, suiting: { _ in true }).first
    guard let id = first?.source.id, let batches = batchLookups[id] else {
      for isbn in isbns { try await finish(isbn) }
      return
    }
    // Cached ISBNs go separately, so that the uncached ISBNs fill their batches.
    var cached = [ISBN]()
    var uncached = [ISBN]()
    for isbn in isbns {
      if await batches.hasFreshAnswer(to: isbn) {
        cached.append(isbn)
      } else {
        uncached.append(isbn)
      }
    }
    for group in cached.chunks(of: Self.groupSize) + uncached.chunks(of: Self.groupSize) {
      let summaries = try await batches.summaries(of: group, refresh: false)
      let outcomes = try await batches.completing(summaries, refresh: false)
      for isbn in group { try await finish(isbn, known: outcomes[isbn].map { [id: $0] } ?? [:]) }
    }
  }

  /// `known` has, by source, what a batch has found out already.
  private func lookUp(_ isbn: ISBN, _ options: LookupOptions, known: [String: Outcome])
    async throws -> FoundBook
  {
    var lookup = LookupResult(isbn)
    for provider in try providers(for: options, suiting: { $0.mayKnow(isbn) }) {
      if let outcome = known[provider.source.id] {
        try lookup.note(outcome, from: provider)
      } else {
        try lookup.note(await record(of: isbn, from: provider, options), from: provider)
      }
      if lookup.best?.record.isWhole == true { break }
    }
    return try lookup.result(isRaw: options.isRaw)
  }

  private func record(of isbn: ISBN, from provider: any BookProvider, _ options: LookupOptions)
    async throws -> Outcome
  {
    let summary = await summary(of: isbn, from: provider, options)
    guard let batches = batchLookups[provider.source.id] else { return summary }
    return try await batches.completing([isbn: summary], refresh: options.refreshes)[isbn]
      ?? summary
  }

  /// What one call to the source tells.
  private func summary(of isbn: ISBN, from provider: any BookProvider, _ options: LookupOptions)
    async -> Outcome
  {
    await Result(awaiting: {
      if let batches = batchLookups[provider.source.id], !options.isRaw,
        let outcome = try await batches.summaries(of: [isbn], refresh: options.refreshes)[isbn]
      {
        return try outcome.get()
      }
      let request = provider.request(for: isbn)
      let cached = CacheRequest(
        key: request.url, source: provider.source.id, secondsFresh: Self.secondsRecordIsFresh,
        secondsMissIsFresh: provider.source.isCatalogue ? Self.secondsCatalogueMissIsFresh : 300
      ) { try provider.record(of: isbn, in: $0) }
      return try await lookups.answer(cached, refresh: options.refreshes) {
        try await self.fetch(request, from: provider, checkedBy: cached)
      }
    })
  }
}
