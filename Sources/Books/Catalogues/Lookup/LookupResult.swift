import Basics
import BookModel
import JSON
import Networking

/// What the sources have said of one ISBN so far, and what that comes to.
struct LookupResult {
  let isbn: ISBN
  private var found: FoundBook?
  /// A record that lists no ISBN may be of another edition, so it is never merged.
  private var unconfirmed: FoundBook?
  private var misses: [(name: String, body: [UInt8])] = []
  private var failures: [(source: Source, failure: Failure)] = []

  init(_ isbn: ISBN) { self.isbn = isbn }

  var best: FoundBook? { found ?? unconfirmed }

  mutating func note(
    _ outcome: Result<Answer<BookRecord?>, any Error>, from provider: any BookProvider
  ) throws {
    switch outcome.mapError({ Failure($0) }) {
    case .failure(let failure):
      guard failure.isOutage || [.apiKey, .missingDependency].contains(failure.kind) else {
        throw failure
      }
      failures.append((provider.source, failure))
    case .success(let answer):
      guard let record = answer.value else {
        return misses.append((provider.service.name, answer.body))
      }
      let book = FoundBook(answer.with(value: record), from: provider)
      if !record.isbns.contains(isbn) {
        unconfirmed = unconfirmed ?? book
      } else if found == nil {
        found = book
      } else {
        found?.fill(from: book)
      }
    }
  }

  /// An outage never reads as "no such book", unless only catalogues are down.
  func result(isRaw: Bool) throws -> FoundBook {
    let unavailable = failures.map(\.source.id)
    if var best {
      best.unavailable = unavailable
      return best
    }
    let main = failures.filter { !$0.source.isCatalogue }.map(\.failure)
    // A bad key comes first, as waiting does not cure it.
    if let failure = main.first(where: { !$0.isOutage }) ?? main.first { throw failure }
    guard let firstMiss = misses.first else { throw failures.first?.failure ?? Failure.cancelled }
    let asked = misses.map(\.name).listed(with: "or")
    let down = failures.map(\.source.name).listed(with: "and")
    let advice =
      failures.isEmpty
      ? "Add it with its title."
      : "\(down) could not be asked, so try again later, or add it with its title."
    let miss = Failure(
      .noMatch, "No book with the ISBN \(isbn.digits) is known to \(asked). \(advice)",
      facts: ["value": .string(isbn.digits), "unavailable": JSON(unavailable)],
      retryable: !failures.isEmpty)
    throw isRaw ? miss.with("raw", .string(String(decoding: firstMiss.body, as: UTF8.self))) : miss
  }
}
