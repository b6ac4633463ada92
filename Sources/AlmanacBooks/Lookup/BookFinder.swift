import AlmanacCore
import AlmanacStore
import HTTP
import JSON

/// Finds books online.
package final class BookFinder: Sendable {
  private let web: Web
  let answers: KeptAnswers
  let openLibrary: OpenLibrary
  private let googleBooks: GoogleBooks
  private let batcher: ISBNBatcher

  package init(web: Web, cache: AnswerCache, clock: WallClock, googleKey: String?, hasContact: Bool)
  {
    self.web = web
    answers = KeptAnswers(cache: cache, clock: clock)
    openLibrary = OpenLibrary(isIdentified: hasContact)
    googleBooks = GoogleBooks(key: googleKey)
    batcher = ISBNBatcher(web: web, openLibrary: openLibrary)
  }

  /// With `raw` the ISBN goes out alone, so that the answer's body is the service's own.
  package func lookUp(
    _ isbn: ISBN, source: BookSource, raw: Bool = false, refresh: Bool = false
  ) async throws -> Answer<Book> {
    try await lookUp(isbn, source: source, raw: raw, refresh: refresh, batched: batcher.fetch)
  }

  /// Looks up many, in the same batches every time so that a recording of it replays.
  /// `receive` gets each distinct ISBN once, and throws to stop.
  package func lookUp(
    _ isbns: [ISBN], source: BookSource, receive: (ISBN, Result<Book, Failure>) throws -> Void
  ) async throws {
    func finish(_ isbn: ISBN, batched: @escaping BatchedFetch) async throws {
      let result = await Result(awaiting: {
        try await lookUp(isbn, source: source, raw: false, refresh: false, batched: batched)
      })
      try Task.checkCancellation()
      try receive(isbn, result.map(\.value).mapError { Failure($0) })
    }
    var waiting: [ISBN] = []
    func sendWaiting() async throws {
      let replies = await Result(awaiting: { try await batcher.fetch(together: waiting) })
      for isbn in exchange(&waiting, with: []) { try await finish(isbn) { try replies.get()[$0] } }
    }
    for isbn in isbns.uniqued(by: { $0 }) {
      if source != .googleBooks,
        await answers.kept(question(isbn, to: openLibrary))?.isStale != false
      {
        waiting.append(isbn)
        if waiting.count == OpenLibrary.batchSize { try await sendWaiting() }
      } else {
        try await finish(isbn, batched: batcher.fetch)
      }
    }
    if !waiting.isEmpty { try await sendWaiting() }
  }

  private typealias BatchedFetch = @Sendable (ISBN) async throws -> Fetched?

  private func lookUp(
    _ isbn: ISBN, source: BookSource, raw: Bool, refresh: Bool, batched: @escaping BatchedFetch
  ) async throws -> Answer<Book> {
    let answer = try await firstFind(in: source) { provider in
      let isBatched = provider.source == .openLibrary && !raw
      let question = question(isbn, to: provider, alone: !isBatched)
      return try await answers.answer(question, refresh: refresh) {
        if isBatched, let fetched = try await batched(isbn) { return fetched }
        return try await self.fetch(
          provider.request(for: isbn), from: provider, checkedBy: question)
      }
    }
    if let book = answer.value { return answer.replacingMiss(with: book) }
    let names = providers(for: source).map(\.service.name).joined(separator: " or ")
    let miss = Failure(
      .noMatch, "No book with the ISBN \(isbn.digits) is known to \(names). Add it with its title.",
      facts: ["value": .string(isbn.digits)])
    throw raw ? miss.with("raw", .string(String(decoding: answer.body, as: UTF8.self))) : miss
  }

  private func question(_ isbn: ISBN, to provider: any BookProvider, alone: Bool = false)
    -> Question<Book>
  {
    let key = alone ? provider.request(for: isbn).url : "\(provider.source.rawValue) \(isbn.digits)"
    return Question(key: key, source: provider.source, secondsFresh: 30 * 86_400) {
      try provider.book(isbn, in: provider.service.json(in: $0))
    }
  }

  private func providers(for source: BookSource) -> [any BookProvider] {
    switch source {
    case .openLibrary: [openLibrary]
    case .googleBooks: [googleBooks]
    case .auto: googleBooks.key == nil ? [openLibrary] : [openLibrary, googleBooks]
    }
  }

  /// Returns a miss only if every source answered, so an outage never reads as "no such book".
  func firstFind<Value>(
    in source: BookSource, ask: (any BookProvider) async throws -> Answer<Value?>
  ) async throws -> Answer<Value?> {
    var (misses, outages) = ([Answer<Value?>](), [Failure]())
    for provider in providers(for: source) {
      do {
        let answer = try await ask(provider)
        if answer.value != nil { return answer }
        misses.append(answer)
      } catch let failure as Failure where failure.isOutage {
        outages.append(failure)
      }
    }
    guard outages.isEmpty, let miss = misses.first else { throw outages.first ?? Failure.cancelled }
    return miss
  }

  func fetch<Value>(
    _ request: HTTPRequest, from provider: any BookProvider, checkedBy question: Question<Value>
  ) async throws -> Fetched {
    func call(_ request: HTTPRequest) async throws -> Fetched {
      try await web.call(provider.service, request) { reply in
        guard reply.status == 200 else { throw provider.failure(for: reply) }
        _ = try question.read(reply.body)
        return Fetched(body: reply.body)
      }
    }
    do { return try await call(request) } catch let failure as Failure {
      guard let remedy = provider.remedy(for: failure, of: request) else { throw failure }
      return try await call(remedy)
    }
  }
}
