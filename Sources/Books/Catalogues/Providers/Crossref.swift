import Basics
import BookModel
import Documents
import JSON
import Networking

/// The register of most DOIs, and so of academic books, chapters and articles.
struct Crossref: BookProvider {
  static let source = Source.catalogue(
    id: "crossref", name: "Crossref", hosts: ["CROSSREF": ["api.crossref.org"]],
    credit: Attribution(text: "Book data from Crossref", url: "https://www.crossref.org/"))

  private static let address = "https://api.crossref.org/works"
  /// Chapters carry their book's ISBNs, so the type must be asked for.
  private static let bookTypes = ["book", "monograph", "edited-book", "reference-book", "book-set"]

  private static let otherTypes: [String: ItemType] = [
    "proceedings": .book, "journal-article": .journalArticle, "book-chapter": .chapter,
    "book-section": .chapter,
    "book-part": .chapter, "book-track": .chapter, "proceedings-article": .conferencePaper,
    "dissertation": .thesis,
    "report": .report, "report-component": .report, "posted-content": .article, "dataset": .dataset,
    "database": .dataset,
    "reference-entry": .entry, "standard": .standard, "journal": .periodical,
    "journal-issue": .periodical,
    "journal-volume": .periodical, "peer-review": .review,
  ]

  static let knownISBN = "9783540762430"

  let service: WebService

  init(service: WebService, environment: Environment) { self.service = service }

  func request(for doi: DOI) -> HTTPRequest {
    HTTPRequest("\(Self.address)/\(doi.name.percentEncoded)")
  }

  func request(for isbn: ISBN) -> HTTPRequest {
    HTTPRequest(Self.address, query: [("filter", Self.filter(isbn)), ("rows", "5")])
  }

  func request(for search: BookSearch, language: String) -> HTTPRequest? {
    let terms = [
      ("query", search.query), ("query.bibliographic", search.title),
      ("query.author", search.author),
    ]
    return HTTPRequest(
      Self.address,
      query: terms + [
        ("filter", Self.filter(search.isbn)), ("rows", String(search.window.limit)),
        ("offset", String(search.window.offset)),
      ])
  }

  /// Repeats of one filter mean "or".
  private static func filter(_ isbn: ISBN?) -> String {
    ([isbn?.digits, isbn?.isbn10].compactMap { $0 }.map { "isbn:\($0)" }
      + bookTypes.map { "type:\($0)" })
      .joined(separator: ",")
  }

  func record(of isbn: ISBN, in body: [UInt8]) throws -> BookRecord? {
    try list(in: body).items.lazy.compactMap { $0.carrying(isbn) }.first
  }

  func results(of search: BookSearch, in body: [UInt8]) throws -> Page<BookRecord> {
    let list = try list(in: body)
    return search.page(of: list.items, total: list.total)
  }

  private func list(in body: [UInt8]) throws -> Page<BookRecord> {
    let message = try service.json(in: body)["message"]
    guard let works = message["items"].array else {
      throw service.unusableReply("not a list of works")
    }
    let books = works.filter { Self.bookTypes.contains($0["type"].string ?? "") }
    return Page(items: try books.compactMap(Self.record), total: message["total-results"].int ?? 0)
  }

  /// Nil for the empty body that stands for an unknown DOI.
  func work(in body: [UInt8]) throws -> JSON? {
    guard !body.isEmpty else { return nil }
    let work = try service.json(in: body)["message"]
    guard work["type"].string != nil else { throw service.unusableReply("not a work") }
    return work
  }

  func record(of doi: DOI, in body: [UInt8]) throws -> BookRecord {
    func miss(_ message: String) -> Failure {
      Failure(.noMatch, message, facts: ["value": .string(doi.name)])
    }
    guard let work = try work(in: body) else {
      throw miss(
        "Crossref does not know the DOI \(doi.name). Check it, or add the book with its title.")
    }
    guard var record = try Self.record(from: work) else {
      throw miss("Crossref's record of \(doi.name) has no title. Give the title yourself.")
    }
    record.book.identifiers[Identifier.doi] = doi.name
    return record
  }

  /// The printed book's ISBN comes first.
  private static func isbns(of work: JSON) -> [ISBN] {
    let printed = (work["isbn-type"].array ?? []).filter { $0["type"] == "print" }.compactMap(
      \.["value"].string)
    return (printed + work["ISBN"].storableTexts).compactMap { try? ISBN($0) }.uniqued { $0 }
  }

  private static func record(from work: JSON) throws -> BookRecord? {
    // Publishers send markup and entities in any text.
    func text(_ key: String) throws -> String? {
      try work[key].storableTexts.first.map { try JATS.plainText($0) }.flatMap(
        CatalogueText.withoutMarks)
    }
    var book = Book()
    let type = work["type"].string ?? ""
    book.type = bookTypes.contains(type) ? .book : otherTypes[type] ?? .document
    if book.type == .book {
      book.setTitle(try text("title") ?? "")
    } else {
      book.title = try text("title") ?? Book.noTitle
    }
    book.subtitle = try text("subtitle") ?? book.subtitle
    book.publisher = try text("publisher").flatMap(CatalogueText.imprint)
    book.publisherPlace = try text("publisher-location").flatMap(CatalogueText.imprint)
    book.edition = try text("edition-number").flatMap { $0 == "0" ? nil : $0 }
    let date = (work["issued"]["date-parts"].array?.first?.array ?? []).compactMap(\.int)
    book.published = date.first.flatMap {
      PartialDate(year: $0, month: date.dropFirst().first, day: date.dropFirst(2).first)
        ?? PartialDate(year: $0)
    }
    book.language = work["language"].storableText.flatMap(LanguageCode.tag)
    book.description = try work["abstract"].storableText.map(JATS.plainText)
    book.subjects = work["subject"].storableTexts
    if book.type == .book {
      book.series = try text("container-title")
      if book.series != nil {
        book.seriesIndex = work["volume"].string.flatMap(WrittenSeries.index)
      }
    } else {
      try addPlace(of: work, to: &book)
    }
    // A species' name is in italics, which a reference must keep.
    if let marked = try work["title"].storableTexts.first.map(JATS.richText), marked.parts.count > 1
    {
      book.csl["title"] = (marked + RichText(plain: book.subtitle.map { ": " + $0 } ?? "")).markup
    }
    book.identifiers[Identifier.doi] = work["DOI"].string.flatMap(DOI.init)?.name

    var record = BookRecord(book)
    if !book.type.isInBook, !book.type.isInPeriodical { record.isbns = isbns(of: work) }
    for role in [Roles.author, "editor", "translator"] {
      for person in work[role].array ?? [] {
        guard let family = person["family"].storableText ?? person["name"].storableText else {
          continue
        }
        record.add(family: family, given: person["given"].storableText, as: role)
      }
    }
    return record.finished
  }

  /// Where an article or a chapter appeared.
  private static func addPlace(of work: JSON, to book: inout Book) throws {
    func text(_ json: JSON) throws -> String? {
      try json.storableTexts.first.map(JATS.plainText)?.nonBlank?.singleSpaced
    }
    // A chapter lists its book's series before its book.
    let containers = try work["container-title"].storableTexts.map {
      try JATS.plainText($0).singleSpaced
    }
    book.csl[CSLKey.container] = book.type.isInBook ? containers.last : containers.first
    if book.type.isInBook, containers.count > 1 { book.series = containers.first }
    for key in [CSLKey.volume, CSLKey.issue, CSLKey.page, "ISSN"] {
      book.csl[key] = try text(work[key])
    }
    book.csl["number"] = try text(work["article-number"])
    book.csl["event-title"] = try text(work["event"]["name"])
    book.csl["event-place"] = try text(work["event"]["location"])
    book.csl["genre"] =
      try text(work["degree"]) ?? (work["subtype"] == "preprint" ? "Preprint" : nil)
    if book.type.isInBook { book.csl[CSLKey.isbn] = isbns(of: work).first?.digits }
    if [.thesis, .article].contains(book.type),
      let name = try text((work["institution"].array?.first ?? work["institution"])["name"])
    {
      book.publisher = name
    }
  }
}
