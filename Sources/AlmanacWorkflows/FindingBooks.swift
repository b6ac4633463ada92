import AlmanacBooks
import AlmanacSources
import AlmanacStore
import Scheduling

/// What a book is looked up by.
package enum LookupKey: Sendable {
  case isbn(ISBN)
  case doi(DOI)

  /// A book that was saved by its ISBN may lack the DOI, which only the record then shows.
  fileprivate func savedID(in library: Library, found: BookRecord? = nil) throws -> Int? {
    switch self {
    case .isbn(let isbn): try library.id(isbn: isbn)
    case .doi(let doi): try library.id(doi: doi) ?? found.flatMap(library.id(listedIn:))
    }
  }
}

/// These use a turn in `settings` and one in `books`. A nil `source` stands for the setting.
extension Workflows {
  package func lookUp(
    _ key: LookupKey, source: SourceChoice?, raw: Bool, refresh: Bool, _ context: RequestContext
  ) async throws -> (found: FoundBook, savedID: Int?) {
    let savedID = context.startInTurn(lanes.books) {
      try self.readLibrary(context) { try key.savedID(in: $0) }
    }
    var options = try await settings(context).lookupOptions(source: source)
    (options.isRaw, options.refreshes) = (raw, refresh)
    // The turn is awaited inside, or thousands of answers could pile up behind a slow request.
    return try await context.throttled {
      let found = try await find(key, options)
      let id = try await savedID.value
      guard id == nil, case .doi = key else { return (found, id) }
      let listed = try await context.outOfTurn {
        try self.readLibrary(context) { try $0.id(listedIn: found.record) }
      }
      return (found, listed)
    }
  }

  package func search(
    _ search: BookSearch, source: SourceChoice?, language: String?, _ context: RequestContext
  ) async throws -> (results: SearchResults, savedIDs: [Int?]) {
    // Which books to look for is not known yet. So the turn only waits for earlier requests, and
    // the library is read afterwards, out of turn.
    let earlierRequests = context.startInTurn(lanes.books) {}
    var options = try await settings(context).lookupOptions(source: source)
    options.language = language ?? options.language
    return try await context.throttled {
      let results = try await finder.search(search, options)
      try await earlierRequests.value
      let savedIDs = try await context.outOfTurn {
        try self.readLibrary(context) {
          try results.answer.value.items.map(\.book).map($0.id(matching:))
        }
      }
      return (results, savedIDs)
    }
  }

  /// The lookup starts at once, and the book is saved in the request's turn, after `edit`. A book
  /// that is there by then is returned without waiting for the lookup, whatever becomes of that.
  package func addBook(
    lookingUp key: LookupKey, source: SourceChoice?, notes: [Note], _ context: RequestContext,
    edit: @escaping @Sendable (inout Book) throws -> Void
  ) async throws -> Changed<(book: Book, created: Bool)> {
    let (settings, wasSaved) = try await context.inTurn(lanes.settings) {
      try self.read(context) {
        (try Settings(readingFrom: $0), try key.savedID(in: Library($0)) != nil)
      }
    }
    let lookUp = { @Sendable in
      try await context.throttled {
        try await self.find(key, settings.lookupOptions(source: source)).record
      }
    }
    // Skip the early lookup if the book is saved. A request ahead of this one may still remove it,
    // so check again in our turn.
    async let early = wasSaved ? nil : lookUp()
    let saved = try await context.inTurn(lanes.books, keepingTurn: true) {
      try self.readLibrary(context) { try key.savedID(in: $0).map($0.book(id:)) }
    }
    if let saved { return Changed((saved, false)) }
    let found = if let record = try await early { record } else { try await lookUp() }
    return try await context.inTurn(lanes.books) {
      try self.editLibrary(context) { editor in
        var book = found.book
        try edit(&book)
        if let id = try key.savedID(in: editor.library, found: found)
          ?? editor.library.id(matching: book.normalized)
        {
          return (try editor.library.book(id: id), false)
        }
        try editor.learn(namesIn: found, of: book)
        return try editor.add(book, notes: notes)
      }
    }
  }

  private func find(_ key: LookupKey, _ options: LookupOptions) async throws -> FoundBook {
    switch key {
    case .isbn(let isbn): try await finder.lookUp(isbn, options)
    case .doi(let doi): try await finder.lookUp(doi, options)
    }
  }
}
