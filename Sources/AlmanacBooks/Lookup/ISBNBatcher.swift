import AlmanacCore
import HTTP
import JSON
import Synchronization

/// A service's reply about one thing.
struct Fetched: Sendable {
  let body: [UInt8]
  var mayBeKept = true
}

/// Sends the ISBNs that are waiting on Open Library's rate limit together, 25 to a call.
final class ISBNBatcher: Sendable {
  typealias Replies = [ISBN: Fetched]

  /// ISBNs can join until the rate limit lets the call go.
  private final class Batch: Sendable {
    private let state: Mutex<(isbns: [ISBN], isOpen: Bool)>

    init(_ isbns: [ISBN]) { state = Mutex((isbns, true)) }

    func add(_ isbn: ISBN) -> Bool {
      state.withLock { state in
        guard state.isOpen, state.isbns.count < OpenLibrary.batchSize else { return false }
        state.isbns.append(isbn)
        return true
      }
    }

    func close() -> [ISBN] {
      state.withLock { state in
        state.isOpen = false
        return state.isbns
      }
    }
  }

  private let web: Web
  private let openLibrary: OpenLibrary
  private let newest = Mutex<(batch: Batch, call: SharedCall<Replies>)?>(nil)

  init(web: Web, openLibrary: OpenLibrary) { (self.web, self.openLibrary) = (web, openLibrary) }

  func fetch(_ isbn: ISBN) async throws -> Fetched? {
    let share = newest.withLock { newest in
      if let newest, newest.batch.add(isbn), let share = newest.call.join() { return share }
      let batch = Batch([isbn])
      let (call, share) = SharedCall.start { _ in try await self.fetch(batch) }
      newest = (batch, call)
      return share
    }
    return try await share.value[isbn]
  }

  /// One call for exactly these, which must not be more than a batch.
  func fetch(together isbns: [ISBN]) async throws -> Replies { try await fetch(Batch(isbns)) }

  private func fetch(_ batch: Batch) async throws -> Replies {
    var records = try await call(batch)
    let isbns = batch.close()
    // A fault inside the service looks just like knowing none of them.
    if records.isEmpty, isbns.count > 1 { records = try await call(batch) }
    let isDoubtful = records.isEmpty && isbns.count > 1
    let byISBN = Dictionary(grouping: records) { try? ISBN($0.key) }
    let replies = isbns.map { isbn in
      (isbn, Fetched(body: JSON.object(byISBN[isbn] ?? []).bytes, mayBeKept: !isDoubtful))
    }
    return Dictionary(replies) { first, _ in first }
  }

  private func call(_ batch: Batch) async throws -> [JSON.Member] {
    try await web.call(
      openLibrary.service, openLibrary.request(bibkeys: batch.close().map(OpenLibrary.bibkey))
    ) {
      try openLibrary.records(in: openLibrary.json(in: $0))
    }
  }
}

extension BookProvider {
  func json(in reply: HTTPReply) throws -> JSON {
    guard reply.status == 200 else { throw failure(for: reply) }
    return try service.json(in: reply.body)
  }
}
