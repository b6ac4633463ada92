import BookModel
import Networking

/// How a source that answers for several ISBNs in one call is asked. Each function throws only when
/// cancelled.
protocol BatchLookup: Sendable {
  typealias Answers = [ISBN: Result<Answer<BookRecord?>, any Error>]

  func hasFreshAnswer(to isbn: ISBN) async -> Bool
  /// What the first call tells, which includes the cover.
  func summaries(of isbns: [ISBN], refresh: Bool) async throws -> Answers
  /// Adds what further calls tell of the books that were found.
  func completing(_ answers: Answers, refresh: Bool) async throws -> Answers
}
