import Basics
import BookModel
import Documents
import Networking

/// What sets one SRU catalogue apart from another.
protocol SRUCatalogue: Sendable {
  static var source: Source { get }
  static var knownISBN: String { get }
  static var address: (url: String, version: String, recordSchema: String) { get }
  /// `auto` asks this catalogue for the ISBNs that begin with one of these prefixes.
  static var isbnPrefixes: [String] { get }

  static func query(for isbn: ISBN) -> String
  /// The condition that `word` is in this part of a record.
  static func condition(_ part: SRUPart, word: String) -> String
  /// Nil for what is no book.
  static func record(from marc: MARCRecord) -> BookRecord?
  static func credit(fetchedAt: Instant) -> Attribution
}

enum SRUPart { case any, title, author }

extension SRUCatalogue {
  static func credit(fetchedAt: Instant) -> Attribution { source.credit }
}

/// Search and Retrieve by URL, the protocol of library catalogues: https://www.loc.gov/standards/sru/
struct SRUProvider<Catalogue: SRUCatalogue>: BookProvider {
  static var source: Source { Catalogue.source }
  static var knownISBN: String { Catalogue.knownISBN }

  let service: WebService

  init(service: WebService, environment: Environment) { self.service = service }

  func mayKnow(_ isbn: ISBN) -> Bool {
    Catalogue.isbnPrefixes.contains(where: isbn.digits.hasPrefix)
  }

  func credit(fetchedAt: Instant) -> Attribution { Catalogue.credit(fetchedAt: fetchedAt) }

  func request(for isbn: ISBN) -> HTTPRequest { request(Catalogue.query(for: isbn), count: 5) }

  func request(for search: BookSearch, language: String) -> HTTPRequest? {
    let parts: [(SRUPart, String?)] = [
      (.any, search.query), (.title, search.title), (.author, search.author),
    ]
    let words = parts.flatMap { part, text in
      (text?.searchWords?.pieces(between: " ") ?? []).map { Catalogue.condition(part, word: $0) }
    }
    // Conditions bind from the left, so the ISBN's condition, which may hold an `or`, goes first.
    let conditions = [search.isbn.map(Catalogue.query)].compactMap { $0 } + words
    guard !conditions.isEmpty else { return nil }
    return request(
      conditions.joined(separator: " and "), count: search.window.limit, start: search.firstPosition
    )
  }

  private func request(_ query: String, count: Int, start: String? = nil) -> HTTPRequest {
    let (url, version, recordSchema) = Catalogue.address
    return HTTPRequest(
      url,
      query: [
        ("version", version), ("operation", "searchRetrieve"), ("query", query),
        ("recordSchema", recordSchema), ("maximumRecords", String(count)), ("startRecord", start),
      ])
  }

  /// Catalogues match loosely, so only a record that lists the ISBN counts. Reprints share an ISBN,
  /// and a single book's record says more than a set's.
  func record(of isbn: ISBN, in body: [UInt8]) throws -> BookRecord? {
    let reply = try SRUReply(service.xml(in: body), from: service)
    let ordered = reply.records.filter(\.isSingleBook) + reply.records.filter { !$0.isSingleBook }
    let found = ordered.lazy.compactMap { Catalogue.record(from: $0)?.carrying(isbn) }.first
    // The record that could not be sent may be the record with this ISBN.
    if found == nil, let fault = reply.fault { throw fault }
    return found
  }

  func results(of search: BookSearch, in body: [UInt8]) throws -> Page<BookRecord> {
    let reply = try SRUReply(service.xml(in: body), from: service)
    if reply.records.isEmpty, let fault = reply.fault { throw fault }
    return search.page(of: reply.records.compactMap(Catalogue.record), total: reply.total)
  }
}

/// Errors come with status 200, for the whole query or in the place of one record.
struct SRUReply {
  private static let namespace = "http://www.loc.gov/zing/srw/"
  private static let pastLastRecord = "info:srw/diagnostic/1/61"

  let total: Int
  let records: [MARCRecord]
  let fault: Failure?

  init(_ root: XMLElement, from service: WebService) throws {
    fault = Self.fault(in: root, from: service)
    guard root.isNamed("searchRetrieveResponse", in: Self.namespace),
      let total = root.child("numberOfRecords", in: Self.namespace).flatMap({ Int($0.text.trimmed) }
      )
    else { throw fault ?? service.unusableReply("no search results") }
    self.total = total
    let payloads = root.descendants("recordData", in: Self.namespace)
    records = payloads.compactMap { $0.child("record").flatMap(MARCRecord.init) }
    if records.isEmpty, !payloads.isEmpty {
      throw fault ?? service.unusableReply("not MARC records")
    }
  }

  static func fault(in root: XMLElement, from service: WebService) -> Failure? {
    root.descendants("diagnostic").first { $0.child("uri")?.text.trimmed != pastLastRecord }.map {
      let reason = ($0.child("message") ?? $0.child("details"))?.text.singleSpaced.excerpt
      return Failure(
        .service,
        "\(service.name) reported an error (\(reason ?? "with no reason")). Try again later.")
    }
  }
}

extension WebService {
  /// The XML in the body of a reply with status 200.
  func xml(in body: [UInt8]) throws -> XMLElement {
    do { return try XMLElement(parsing: body) } catch let failure as Failure
      where failure.kind == .badFile
    {
      throw unusableReply("not XML")
    }
  }
}
