import Basics
import BookModel
import Networking

/// Open Library has a book in three places: its summary, its edition and its work. This asks for
/// each in batches. A book does without the last two if they cannot be had.
struct OpenLibraryLookup: BatchLookup {
  private let provider: OpenLibrary
  private let summaries, editions, works: Batcher

  init(_ provider: OpenLibrary, _ context: SourceContext) {
    self.provider = provider
    summaries = Batcher(provider.summaries, context)
    editions = Batcher(provider.editions, context)
    works = Batcher(provider.works, context, fedBy: [summaries, editions])
  }

  func hasFreshAnswer(to isbn: ISBN) async -> Bool {
    await summaries.hasFreshAnswer(to: isbn.digits)
  }

  func summaries(of isbns: [ISBN], refresh: Bool) async throws -> Answers {
    let bodies = try await summaries.answers(to: isbns.map(\.digits), refresh: refresh)
    var answers = Answers()
    for isbn in isbns {
      answers[isbn] = bodies[isbn.digits]?.flatMap { answer in
        Result { answer.with(value: try provider.record(of: isbn, in: answer.body)) }
      }
    }
    return answers
  }

  /// Adds what the editions and works say to the books that were found.
  func completing(_ answers: Answers, refresh: Bool) async throws -> Answers {

    let found = answers.compactMapValues { try? $0.get() }.filter { $0.value.value != nil }
      .sorted { $0.key.digits < $1.key.digits }
    // The service has just failed, so it is not asked again.
    let isDown = found.contains(where: \.value.isStale)
    func bodies(_ batcher: Batcher, _ keys: [String]) async throws -> [String: [UInt8]] {
      guard isDown else {
        return try await batcher.answers(to: keys, refresh: refresh)
          .compactMapValues { outcome in
            do { return try outcome.get().value } catch let failure as Failure
              where failure.isOutage
            { return nil }
          }
      }
      var bodies: [String: [UInt8]] = [:]
      for key in keys { bodies[key] = await batcher.cachedBody(for: key) }
      return bodies
    }
    let editions = try await bodies(editions, found.map(\.key.digits))
      .compactMapValues(OpenLibraryEdition.init)
    let workKeys = editions.values.compactMap(\.workKey).uniqued { $0 }.sorted()
    let works = try await bodies(works, workKeys).compactMapValues(OpenLibraryWork.init)
    var completed = answers
    for (isbn, var answer) in found {
      guard let edition = editions[isbn.digits] else { continue }
      answer.value = try answer.value.map {
        try edition.completing($0, work: edition.workKey.flatMap { works[$0] })
      }
      completed[isbn] = .success(answer)
    }
    return completed
  }
}
