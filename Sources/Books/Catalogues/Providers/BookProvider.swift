import Basics
import BookModel
import Networking

/// A book service, as pure functions. Timeouts, retries and caching are `BookFinder`'s.
protocol BookProvider: Sendable {
  static var source: Source { get }
  /// A book that the service has been seen to know, which `almanac doctor` asks for.
  static var knownISBN: String { get }
  init(service: WebService, environment: Environment)

  var service: WebService { get }
  /// Whether `auto` asks it for this ISBN.
  func mayKnow(_ isbn: ISBN) -> Bool
  func request(for isbn: ISBN) -> HTTPRequest
  /// Nil when the search holds nothing that the service could look for.
  func request(for search: BookSearch, language: String) -> HTTPRequest?
  /// For a reply whose status is not 200.
  func failure(for reply: HTTPReply) -> Failure
  /// Nil when the service says that it has no such book.
  func record(of isbn: ISBN, in body: [UInt8]) throws -> BookRecord?
  func results(of search: BookSearch, in body: [UInt8]) throws -> Page<BookRecord>
  func credit(fetchedAt: Instant) -> Attribution

  /// A changed request that may succeed where `request` met `failure`.
  func retry(_ request: HTTPRequest, after failure: Failure) -> HTTPRequest?
  /// A second call for what the search results lack. If the call fails, the results stay as they
  /// are.
  func followUp(to results: [BookRecord]) -> FollowUp?
  /// Nil for a source that takes one ISBN at a time.
  func makeBatchLookup(_ context: SourceContext) -> (any BatchLookup)?
}

struct FollowUp: Sendable {
  let request: HTTPRequest
  /// Returns the results, completed from the reply.
  let complete: @Sendable (_ body: [UInt8]) throws -> [BookRecord]
}

extension BookProvider {
  var source: Source { Self.source }

  func mayKnow(_ isbn: ISBN) -> Bool { true }
  func failure(for reply: HTTPReply) -> Failure { service.failure(for: reply) }
  func credit(fetchedAt: Instant) -> Attribution { source.credit }
  func retry(_ request: HTTPRequest, after failure: Failure) -> HTTPRequest? { nil }
  func followUp(to results: [BookRecord]) -> FollowUp? { nil }
  func makeBatchLookup(_ context: SourceContext) -> (any BatchLookup)? { nil }

  func body(of reply: HTTPReply) throws -> [UInt8] {
    guard reply.status == 200 else { throw failure(for: reply) }
    return reply.body
  }
}
