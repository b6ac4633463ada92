import BookModel
import Catalogues
import Library
import Networking
import RPC

/// What a book is looked up by.
package enum LookupKey: Sendable {
  case isbn(ISBN)
  case doi(DOI)

  /// A book that was saved by its ISBN may lack the DOI, which only the record then shows.
  func savedID(in library: Library, found: BookRecord? = nil) throws -> Int? {
    switch self {
    case .isbn(let isbn): try library.id(isbn: isbn)
    case .doi(let doi): try library.id(doi: doi) ?? library.id(anyOf: found?.isbns ?? [])
    }
  }
}

/// These use a turn in `settings` and one in `books`. A nil `source` stands for the setting.
extension Service {
  package func lookUp(
    _ key: LookupKey, source: SourceChoice?, raw: Bool, refresh: Bool, _ context: RequestContext
  ) async throws -> (found: FoundBook, savedID: Int?) {
    let savedID = context.startInTurn(lanes.books) {
      try self.readLibrary(context) { try key.savedID(in: $0) }
    }
    var options = try await settings(context).lookupOptions(source: source)
    options.isRaw = raw
    options.refreshes = refresh
    // The turn is awaited inside, or thousands of answers could pile up behind a slow request.
    return try await context.throttled {
      let found = try await find(key, options)
      let id = try await savedID.value
      guard id == nil, case .doi = key else { return (found, id) }
      let listed = try await context.outOfTurn {
        try self.readLibrary(context) { try $0.id(anyOf: found.record.isbns) }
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

  func find(_ key: LookupKey, _ options: LookupOptions) async throws -> FoundBook {
    switch key {
    case .isbn(let isbn): try await finder.lookUp(isbn, options)
    case .doi(let doi): try await finder.lookUp(doi, options)
    }
  }
}
