import Basics
import BookModel
import Catalogues
import Networking
import RPC
import Service

extension API {
  var lookupMethods: [Method] { [lookupISBN, lookupDOI, searchBooks] }

  private var lookupISBN: Method {
    Method(
      "lookupISBN", "Look a book up online by its ISBN, without saving it.",
      details:
        "Answers are cached for 30 days. When a fetch fails, an older one comes back as stale.",
      effect: .reads, usesNetwork: true, errors: [.invalidISBN, .noMatch, .apiKey],
      example: #"{"isbn": "978-0-14-044926-6"}"#, result: Schema<Lookup>.lookup
    ) { [self] params in
      let isbn = params.required("isbn", .isbn, "10 or 13 digits, as typed, pasted or scanned.")
      let source = params.bookSource()
      return lookup(&params, "Looking up the ISBN") { (.isbn(try $0[isbn]), try $0[source]) }
    }
  }

  private var lookupDOI: Method {
    Method(
      "lookupDOI", "Look a book, chapter or article up at Crossref by its DOI, without saving it.",
      effect: .reads, usesNetwork: true, errors: [.noMatch],
      example: #"{"doi": "10.1007/978-1-4471-1578-6"}"#, result: Schema<Lookup>.lookup
    ) { [self] params in
      let doi = params.required("doi", .doi, "Bare, or as a doi.org address.")
      return lookup(&params, "Looking up the DOI") { (.doi(try $0[doi]), nil) }
    }
  }

  private func lookup(
    _ params: inout Parameters, _ progress: String,
    of wanted: @escaping @Sendable (Call) throws -> (LookupKey, SourceChoice?)
  ) -> Handler<Lookup> {
    let raw = params.optional("raw", .boolean, default: false, "Adds the service's own reply.")
    let refresh = params.optional("refresh", .boolean, default: false, "Ignores a cached answer.")
    params.progress(progress)
    return .task(turns: [lanes.settings, lanes.books]) { call in
      let (key, source) = try wanted(call)
      let (found, savedID) = try await self.service.lookUp(
        key, source: source, raw: call[raw], refresh: call[refresh], call.context)
      return Lookup(found: found, savedID: savedID, isRaw: try call[raw])
    }
  }

  private var searchBooks: Method {
    Method(
      "searchBooks", "Search online for books by title, author, ISBN or free text.",
      details: "Give at least one of `query`, `title`, `author` and `isbn`. Each result is one "
        + "edition, which `addBook` takes as it is.",
      effect: .reads, usesNetwork: true, errors: [.invalidISBN, .apiKey],
      example: #"{"title": "monte cristo", "author": "dumas", "limit": 5}"#,
      result: Schema<(results: SearchResults, savedIDs: [Int?])>.object([
        Field("results", .array(.searchResult), "Best first; empty when nothing was found.") {
          Array(zip($0.results.answer.value.items, $0.savedIDs))
        },
        Field("total", .integer, "The service's count, or its estimate.") {
          $0.results.answer.value.total
        },
        Field("source", .bookSourceID, "The service that answered.") { $0.results.answer.source },
        Field("stale", .boolean, "True when no source answered, and these are older results.") {
          $0.results.answer.isStale
        },
        Field("sources", .array(.bookSourceID), "The same, as a lookup lists them.") {
          [$0.results.answer.source]
        },
        Field("attributions", .array(.attribution), "The credits to show beside the results.") {
          [$0.results.attribution]
        },
      ])
    ) { [self] params in
      let query = params.optional("query", .string, "Any words, or an ISBN.")
      let title = params.optional("title", .string, "Words of the title.")
      let author = params.optional("author", .string, "Words of an author's name.")
      let isbn = params.optional("isbn", .isbn, "An ISBN, in any spelling.")
      let source = params.bookSource()
      let paging = WindowParameters(&params, usual: 20, allowed: 1...40)
      let language = params.optional(
        "language", .languageTag,
        "The language of the editions to prefer; the saved setting unless given.")
      params.progress("Searching for books")
      return .task(turns: [lanes.settings, lanes.books]) { call in
        let search = try BookSearch(
          query: call[query], title: call[title], author: call[author], isbn: call[isbn],
          window: paging.window(in: call))
        guard !search.isEmpty else {
          throw Failure.invalidParameter(
            "query", "Give at least one of 'query', 'title', 'author' and 'isbn'.")
        }
        return try await self.service.search(
          search, source: call[source], language: call[language], call.context)
      }
    }
  }
}

private struct Lookup {
  let found: FoundBook
  let savedID: Int?
  let isRaw: Bool
}

extension Schema where Value == Lookup {
  fileprivate static var lookup: Schema {
    object([
      Field("book", .bookInfo, "What the services know.") { $0.found.book },
      Field("savedId", Schema<Int>.id.nullable, "Its id, if it is in the library.") { $0.savedID },
      Field("source", .bookSourceID, "The first service that had it.") { $0.found.answer.source },
      Field("fetchedAt", .instant, "When that one answered.") { $0.found.answer.fetchedAt },
      Field("stale", .boolean, "Whether a newer answer could not be had.") {
        $0.found.answer.isStale
      },
      Field("raw", Schema<String>.string.nullable, "That service's own reply, if asked for.") {
        $0.isRaw ? String(decoding: $0.found.answer.body, as: UTF8.self) : nil
      },
      Field("sources", .array(.bookSourceID), "Those whose records were merged, in order.") {
        $0.found.sources
      },
      Field("attributions", .array(.attribution), "The credit to show for each of them.") {
        $0.found.attributions
      },
      Field("unavailable", .array(.bookSourceID), "Those that were asked and failed.") {
        $0.found.unavailable
      },
    ])
  }
}

extension Schema where Value == Book {
  fileprivate static let bookInfo = object(blank: Book(), Book.infoFields)
    .named("BookInfo", "What a service knows of one edition. `addBook` takes it as it is.")
}

extension Schema where Value == (BookRecord, Int?) {
  fileprivate static let searchResult = object([
    Field("book", .bookInfo, "One edition.") { $0.0.book },
    Field("savedId", Schema<Int>.id.nullable, "Its id, if it is in the library.") { $0.1 },
    Field(
      "link", Schema<String>.string.nullable,
      "Its page at the source, if that requires a link to it."
    ) { $0.0.link },
  ]).named("SearchResult", "A book found online.")
}
