import Basics
import Networking

package struct SearchResults: Sendable {
  package let answer: Answer<Page<BookRecord>>
  package let attribution: Attribution
}

extension BookFinder {
  private static let secondsSearchIsFresh = 3600

  /// Finds nothing only if every source answered, so an outage never reads as "no such book".
  package func search(_ search: BookSearch, _ options: LookupOptions) async throws -> SearchResults
  {
    var misses = [SearchResults]()
    var outages = [Failure]()
    for provider in try providers(for: options, suiting: { !$0.source.isCatalogue }) {
      do {
        let answer = try await results(of: search, from: provider, language: options.language)
        let results = SearchResults(
          answer: answer.with(value: answer.value ?? Page(items: [], total: 0)),
          attribution: provider.credit(fetchedAt: answer.fetchedAt))
        if answer.value != nil { return results }
        misses.append(results)
      } catch let failure as Failure where failure.isOutage {
        outages.append(failure)
      }
    }
    guard outages.isEmpty, let miss = misses.first else { throw outages.first ?? Failure.cancelled }
    return miss
  }

  private func results(of search: BookSearch, from provider: any BookProvider, language: String)
    async throws -> Answer<Page<BookRecord>?>
  {
    let id = provider.source.id
    guard let request = provider.request(for: search, language: language) else {
      return Answer(value: nil, source: id, body: [], fetchedAt: context.clock.now)
    }
    let cached = CacheRequest(key: request.url, source: id, secondsFresh: Self.secondsSearchIsFresh)
    { body in
      let page = try provider.results(of: search, in: body)
      return page.total == 0 ? nil : page
    }
    let answer = try await searches.answer(cached) {
      try await self.fetch(request, from: provider, checkedBy: cached)
    }
    guard let page = answer.value, let followUp = provider.followUp(to: page.items),
      let books = try await perform(followUp, with: provider)
    else { return answer }
    return answer.with(value: Page(items: books, total: page.total))
  }

  /// Nil when the service fails.
  private func perform(_ followUp: FollowUp, with provider: any BookProvider) async throws
    -> [BookRecord]?
  {
    // The body is what is shared, since two searches may follow up on the same editions.
    let cached = CacheRequest(
      key: followUp.request.url, source: provider.source.id, secondsFresh: Self.secondsSearchIsFresh
    ) { body in
      _ = try followUp.complete(body)
      return body
    }
    do {
      let answer = try await bodies.answer(cached) {
        try await self.fetch(followUp.request, from: provider, checkedBy: cached)
      }
      return try answer.value.map(followUp.complete)
    } catch let failure as Failure where failure.isOutage {
      return nil
    }
  }
}
