import Basics
import BookModel
import JSON
import Networking

struct OpenLibrary: BookProvider {
  static let mirrorName = "OPENLIBRARY"
  static let coverHost = "covers.openlibrary.org"
  /// Open Library's policy allows one call a second, or three for a client that gives a contact.
  static let source = Source(
    id: "openLibrary", name: "Open Library",
    hosts: [mirrorName: ["openlibrary.org"], "COVERS": [coverHost]],
    rateLimit: RateLimit(
      interval: .milliseconds(1020), intervalWithContact: .milliseconds(350), maxConcurrency: 16),
    credit: Attribution(text: "Book data from Open Library", url: "https://openlibrary.org/"))

  /// The Penguin edition of The Count of Monte Cristo.
  static let knownISBN = "9780140449266"
  private static let editionFields = [
    "key", "title", "subtitle", "isbn", "publisher", "publish_date", "language", "cover_i",
  ]
  private static let searchFields =
    ["key", "title", "subtitle", "author_name", "cover_i", "editions"]
    + editionFields.map { "editions.\($0)" }

  let service: WebService

  private let isMirror: Bool

  init(service: WebService, environment: Environment) {
    self.service = service
    isMirror = environment.isMirrored(Self.mirrorName)
  }

  static func makeCoverService(in environment: Environment) -> WebService {
    // The cover service allows 400 calls a minute, counted as they arrive and not as they leave.
    let limit = RateLimit(
      quotas: [Quota(calls: 380, per: .seconds(60))], pauseWhenRefused: .seconds(3),
      maxConcurrency: 32)
    return source.makeService(in: environment, part: ("covers", limit))
  }

  func makeBatchLookup(_ context: SourceContext) -> (any BatchLookup)? {
    OpenLibraryLookup(self, context)
  }

  /// By ISBN: the title, publisher and cover, with the work's authors and subjects.
  var summaries: BatchQuery { byISBN(name: source.id, command: "data") }

  /// By ISBN, for `OpenLibraryEdition`.
  var editions: BatchQuery { byISBN(name: "\(source.id) edition", command: "details") }

  /// By the keys of works, for `OpenLibraryWork`.
  var works: BatchQuery {
    BatchQuery(name: "\(source.id) work", size: 100, service: service, emptyReply: .miss) { keys in
      HTTPRequest(
        "https://openlibrary.org/search.json",
        query: [
          ("q", "key:(\(keys.joined(separator: " OR ")))"),
          ("fields", (["key"] + OpenLibraryWork.fields).joined(separator: ",")),
          ("limit", String(keys.count)),
        ])
    } split: { reply in
      let pairs = try works(in: service.json(in: body(of: reply))).compactMap { work in
        work["key"].string.map { ($0, JSON.object([.init("docs", [work])]).bytes) }
      }
      return Dictionary(pairs) { first, _ in first }
    }
  }

  /// A maintainer suggests about 25 ISBNs to a call:
  /// https://github.com/internetarchive/openlibrary/issues/11406
  private func byISBN(name: String, command: String) -> BatchQuery {
    BatchQuery(
      name: name, size: 25, service: service,
      emptyReply: .checked(knownKey: Self.knownISBN, isMirror: isMirror)
    ) { isbns in
      request(bibkeys: isbns.map { "ISBN:\($0)" }, command: command)
    } split: { reply in
      let pairs = try records(in: body(of: reply)).compactMap { record in
        (try? ISBN(record.key)).map { ($0.digits, JSON.object([record]).bytes) }
      }
      return Dictionary(pairs) { first, _ in first }
    }
  }

  func request(for isbn: ISBN) -> HTTPRequest { summaries.request([isbn.digits]) }

  /// The path without `.json` has answered 404 for books that exist:
  /// https://github.com/internetarchive/openlibrary/issues/13669
  private func request(bibkeys: [String], command: String = "data") -> HTTPRequest {
    HTTPRequest(
      "https://openlibrary.org/api/books.json",
      query: [("bibkeys", bibkeys.joined(separator: ",")), ("jscmd", command), ("format", "json")])
  }

  func request(for search: BookSearch, language: String) -> HTTPRequest? {
    var query = search.query?.solrWords
    var title = search.title?.solrWords
    // `q` refuses a very short text, unless it is asked for as a title.
    if let short = query, short.unicodeScalars.count < 3 || short == "the" {
      query = nil
      title = [title, short].compactMap { $0 }.joined(separator: " ")
    }
    // The `title` parameter covers only a work's original title, and `title:` in `q` covers every
    // edition's.
    if let title {
      query = [query, "title:(\(title))"].compactMap { $0 }.joined(separator: " ")
    }
    let terms = [
      ("q", query), ("author", search.author?.solrWords),
      ("isbn", search.isbn?.digits),
    ]
    guard terms.contains(where: { $0.1 != nil }) else { return nil }
    let fields = Self.searchFields + OpenLibraryWork.fields
    return HTTPRequest(
      "https://openlibrary.org/search.json",
      query: terms + [
        ("fields", fields.joined(separator: ",")),
        ("limit", String(search.window.limit)), ("offset", String(search.window.offset)),
        ("lang", language.baseLanguage),
      ])
  }

  private func works(in reply: JSON) throws -> [JSON] {
    guard let works = reply["docs"].array else { throw service.unusableReply("no search results") }
    return works
  }

  /// An unknown book is an empty object, so even a 404 means that the service is broken:
  /// https://github.com/internetarchive/openlibrary/issues/5513
  private func records(in body: [UInt8]) throws -> [JSON.Member] {
    let reply = try service.json(in: body)
    guard let records = reply.members,
      records.allSatisfy({ $0.key.contains(":") && $0.value.members != nil })
    else { throw service.unusableReply("not a list of books") }
    return records
  }

  func record(of isbn: ISBN, in body: [UInt8]) throws -> BookRecord? {
    guard let record = try records(in: body).first(where: { (try? ISBN($0.key)) == isbn })?.value
    else { return nil }
    guard var book = book(from: record) else {
      throw Failure(
        .service, "Open Library's record of \(isbn.digits) has no title. Give the title yourself.",
        facts: ["service": .string(service.id)], retryable: false)
    }
    // The record may list only the ISBN's other form, or several ISBNs.
    book.isbn = isbn
    var found = BookRecord(book)
    found.isbns = [isbn]
    return found
  }

  private func book(from record: JSON) -> Book? {
    func names(_ key: String) -> [String] {
      record[key].array?.compactMap(\.["name"].storableText) ?? []
    }
    guard let title = record["title"].storableText else { return nil }
    var book = Book(title: title)
    book.subtitle = record["subtitle"].storableText
    book.authors = names("authors")
    book.publisher = names("publishers").first
    book.published = record["publish_date"].storableText.flatMap(PartialDate.init(freeText:))
    book.pages = record["number_of_pages"].pageCount
    book.subjects = names("subjects")
    // Cover id -1 stands for none.
    book.coverURL = ["large", "medium", "small"].compactMap { record["cover"][$0].webURL }
      .first { !$0.contains("/id/-1-") }
    for identifier in record["identifiers"].members ?? [] where !identifier.key.hasPrefix("isbn") {
      book.identifiers[identifier.key.excerpt] = identifier.value.storableTexts.first
    }

    book.publisherPlace = names("publish_places").first.flatMap(CatalogueText.imprint)
    // Only a book that anyone may download is `full`.
    let formats = record["ebooks"].array?.first { $0["availability"] == "full" }?["formats"]
    book.fileURL = formats?["pdf"]["url"].webURL ?? formats?["epub"]["url"].webURL
    return book.normalized
  }

  func results(of search: BookSearch, in body: [UInt8]) throws -> Page<BookRecord> {
    let reply = try service.json(in: body)
    let books = try works(in: reply).prefix(search.window.limit).compactMap { work in
      guard var book = book(fromWork: work, asked: search.isbn) else { return BookRecord?.none }
      try OpenLibraryWork(work).complete(&book)
      return BookRecord(book.normalized)
    }
    return Page(
      items: books, total: max(reply["numFound"].int ?? reply["num_found"].int ?? 0, books.count))
  }

  /// The search index has no page counts for editions.
  func followUp(to results: [BookRecord]) -> FollowUp? {
    let bibkeys = results.map(\.book).map { book in
      book.pages == nil ? book.identifiers["openlibrary"].map { "OLID:\($0)" } : nil
    }
    guard bibkeys.contains(where: { $0 != nil }) else { return nil }
    return FollowUp(request: request(bibkeys: bibkeys.compactMap(\.self))) { body in
      let editions = JSON.object(try records(in: body))
      return zip(results, bibkeys).map { result, key in
        guard let key, let edition = book(from: editions[key]) else { return result }
        var completed = result
        completed.book.pages = edition.pages
        completed.book.subjects = edition.subjects
        completed.book.publisherPlace = edition.publisherPlace
        completed.book.fileURL = edition.fileURL
        return completed
      }
    }
  }

  /// A work pools the ISBNs, publishers and languages of all its editions, so these fields come
  /// from its one best edition or not at all.
  private func book(fromWork work: JSON, asked: ISBN?) -> Book? {
    let edition = work["editions"]["docs"].array?.first ?? (work["edition_count"] == 1 ? work : nil)
    let titled = edition?["title"].storableText == nil ? work : edition ?? work
    guard let title = titled["title"].storableText else { return nil }
    var book = Book(title: title)
    book.subtitle = titled["subtitle"].storableText
    book.authors = work["author_name"].storableTexts
    if let cover = (edition ?? work)["cover_i"].int, cover > 0 {
      book.coverURL = "https://\(Self.coverHost)/b/id/\(cover)-L.jpg"
    }
    guard let edition else { return book.normalized }
    // One entry can hold two ISBNs, joined by a tab.
    let isbns = edition["isbn"].storableTexts.flatMap { $0.split(separator: "\t") }
      .compactMap { try? ISBN(String($0)) }
    book.isbn = isbns.first { $0 == asked } ?? isbns.first
    book.publisher = edition["publisher"].storableTexts.first
    book.published = edition["publish_date"].storableTexts.first.flatMap(
      PartialDate.init(freeText:))
    book.language = edition["language"].storableTexts.first.flatMap(LanguageCode.tag)
    book.pages = edition["number_of_pages"].pageCount
    if let key = edition["key"].storableText, key.hasPrefix("/books/") {
      book.identifiers["openlibrary"] = String(key.dropFirst("/books/".count))
    }
    return book.normalized
  }
}

extension String {
  /// Open Library escapes the whole query, `title:` and all, if a word starts with an apostrophe or a comma.
  fileprivate var solrWords: String? {
    searchWords?.pieces(between: " ").map { $0.drop { "',+".contains($0) } }.joined(separator: " ")
      .singleSpaced.nonBlank
  }
}
