import AlmanacCore
import AlmanacStore
import JSON

extension BookFinder {
  package func search(_ search: BookSearch, source: BookSource) async throws -> Answer<Page<Book>> {
    let nothing = Page<Book>(items: [], total: 0)
    var answer = try await firstFind(in: source) { provider in
      guard let request = provider.request(for: search) else {
        return Answer<Page<Book>?>(
          value: nil, source: provider.source, body: [], fetchedAt: answers.clock.now)
      }
      let question = Question(key: request.url, source: provider.source, secondsFresh: 3600) {
        body in
        let page = try provider.results(of: search, in: provider.service.json(in: body))
        return page.total == 0 ? nil : page
      }
      return try await answers.answer(question, refresh: false) {
        try await self.fetch(request, from: provider, checkedBy: question)
      }
    }.replacingMiss(with: nothing)
    if answer.source == .openLibrary {
      answer.value = try await completingEditions(in: answer.value)
    }
    return answer
  }

  /// Open Library's search index has no page counts for editions. One more call fetches them, and
  /// the results do without them if it fails.
  private func completingEditions(in page: Page<Book>) async throws -> Page<Book> {
    func bibkey(_ book: Book) -> String? {
      book.pages == nil ? book.identifiers["openlibrary"].map { "OLID:\($0)" } : nil
    }
    let bibkeys = page.items.compactMap(bibkey)
    guard !bibkeys.isEmpty else { return page }
    let request = openLibrary.request(bibkeys: bibkeys)
    let question = Question(key: request.url, source: .openLibrary, secondsFresh: 3600) {
      [openLibrary] in
      JSON.object(try openLibrary.records(in: openLibrary.service.json(in: $0)))
    }
    do {
      let records = try await answers.answer(question, refresh: false) {
        try await self.fetch(request, from: self.openLibrary, checkedBy: question)
      }
      let books = page.items.map { found in
        var book = found
        if let key = bibkey(found),
          let edition = openLibrary.book(from: records.value?[key] ?? .null)
        {
          (book.pages, book.subjects) = (edition.pages, edition.subjects)
        }
        return book
      }
      return Page(items: books, total: page.total)
    } catch let failure as Failure where failure.isOutage {
      return page
    }
  }
}
