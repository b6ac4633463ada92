import Basics
import BookModel
import Networking

extension BookFinder {
  /// Only Crossref knows DOIs, so `options.source` plays no part.
  package func lookUp(_ doi: DOI, _ options: LookupOptions) async throws -> FoundBook {
    var options = options
    options.source = .only(id: Crossref.source.id)
    guard let crossref = try providers(for: options, suiting: { _ in true }).first as? Crossref
    else { throw Failure.cancelled }
    let request = crossref.request(for: doi)
    let cached = CacheRequest(
      key: request.url, source: crossref.source.id, secondsFresh: Self.secondsRecordIsFresh
    ) { body in
      _ = try crossref.work(in: body)
      return body.isEmpty ? nil : body
    }
    let answer = try await bodies.answer(cached, refresh: options.refreshes) { [context] in
      try await context.web.call(crossref.service, request) { reply in
        guard reply.status != 404 else { return Fetched(body: []) }
        guard try cached.read(crossref.body(of: reply)) != nil else {
          throw crossref.service.unusableReply("an empty one")
        }
        return Fetched(body: reply.body)
      }
    }
    let record = try crossref.record(of: doi, in: answer.body)
    return FoundBook(answer.with(value: record), from: crossref)
  }

  /// Whether DOIs may be looked up without the user asking for it.
  package func asksForDOIs(_ options: LookupOptions) -> Bool {
    (try? providers(for: options, suiting: { $0 is Crossref }))?.first is Crossref
  }
}
