import Basics
import BookModel
import Documents
import Networking

/// The National Diet Library of Japan, which answers in RSS.
struct NDL: BookProvider {
  static let source = Source.catalogue(
    id: "ndl", name: "NDL Search", hosts: ["NDL": ["ndlsearch.ndl.go.jp"]],
    credit: Attribution(
      text: "Book data from NDL Search, National Diet Library", url: "https://ndlsearch.ndl.go.jp/")
  )

  private static let dublinCore = "http://purl.org/dc/elements/1.1/"
  /// Roles, by their character in a statement of responsibility. The first that fits counts.
  private static let roles: KeyValuePairs<Character, String> = [
    "著": Roles.author, "作": Roles.author, "文": Roles.author, "訳": "translator", "編": "editor",
    "監": "editor", "絵": "illustrator", "画": "illustrator",
  ]

  static let knownISBN = "9784048740135"

  let service: WebService

  init(service: WebService, environment: Environment) { self.service = service }

  func mayKnow(_ isbn: ISBN) -> Bool { isbn.digits.hasPrefix("9784") }

  func request(for isbn: ISBN) -> HTTPRequest { request([("isbn", isbn.digits)]) }

  func request(for search: BookSearch, language: String) -> HTTPRequest? {
    let terms = [
      ("any", search.query?.searchWords), ("title", search.title?.searchWords),
      ("creator", search.author?.searchWords), ("isbn", search.isbn?.digits),
    ]
    guard terms.contains(where: { $0.1 != nil }) else { return nil }
    return request(
      terms + [
        ("mediatype", search.isbn == nil ? "books" : nil), ("cnt", String(search.window.limit)),
        ("idx", search.firstPosition),
      ])
  }

  /// `dpid` keeps to the library's own catalogue.
  private func request(_ terms: [(String, String?)]) -> HTTPRequest {
    HTTPRequest(
      "https://ndlsearch.ndl.go.jp/api/opensearch", query: terms + [("dpid", "iss-ndl-opac")])
  }

  func record(of isbn: ISBN, in body: [UInt8]) throws -> BookRecord? {
    try channel(in: body).children("item").lazy.compactMap { Self.record(from: $0)?.carrying(isbn) }
      .first
  }

  func results(of search: BookSearch, in body: [UInt8]) throws -> Page<BookRecord> {
    let channel = try channel(in: body)
    return search.page(
      of: channel.children("item").compactMap(Self.record),
      total: channel.child("totalResults").flatMap { Int($0.text.trimmed) } ?? 0)
  }

  private func channel(in body: [UInt8]) throws -> XMLElement {
    let root = try service.xml(in: body)
    guard let channel = root.child("channel") else {
      throw SRUReply.fault(in: root, from: service) ?? service.unusableReply("no search results")
    }
    return channel
  }

  private static func record(from item: XMLElement) -> BookRecord? {
    func text(_ name: String, in namespace: String? = nil) -> String? {
      item.child(name, in: namespace)?.text.storable
    }
    func identifiers(_ types: String...) -> [String] {
      item.children("identifier").filter { types.contains($0.attributes["type"] ?? "") }.compactMap(
        \.text.storable)
    }
    guard let title = text("title", in: dublinCore) else { return nil }
    var book = Book()
    book.setTitle(title)
    if let volume = text("volume") { book.title = "\(book.title) \(volume)".storable ?? "" }
    book.edition = text("edition")
    // Any further publisher is the distributor, and `pubDate` is the date of the record.
    book.publisher = text("publisher").flatMap(CatalogueText.imprint)
    book.published = (text("issued") ?? text("date")).flatMap(date)
    book.pages = text("extent").flatMap(CatalogueText.pages)
    // Subjects with a type are class numbers.
    book.subjects = item.children("subject").filter { $0.attributes["type"] == nil }.compactMap(
      \.text.storable)
    if let series = text("seriesTitle") { book.setSeries(series) }
    book.identifiers[source.id] = identifiers("dcndl:NDLBibID").first

    var record = BookRecord(book)
    record.isbns = identifiers("dcndl:ISBN", "dcndl:ISBN13").compactMap(ISBN.init(catalogued:))
    addPeople(
      item.children("creator", in: dublinCore).prefix(100).compactMap(\.text.storable),
      credits: text("author") ?? "",
      to: &record)
    let isBook = item.children("category").contains { $0.text.trimmed == "図書" }
    return isBook || !record.isbns.isEmpty ? record.finished : nil
  }

  /// From `2012.5`.
  private static func date(_ text: String) -> PartialDate? {
    let numbers = text.pieces(between: ".").map { Int($0) }
    guard numbers.count == 2, let year = numbers[0] else { return PartialDate(freeText: text) }
    return PartialDate(year: year, month: numbers[1]) ?? PartialDate(year: year)
  }

  /// A creator reads `Family, Given, 1977-` and has no role. `credits` repeats the creators and then
  /// gives the title page's statements, such as `FamilyGiven 訳`, with bare commas between them.
  private static func addPeople(_ creators: [String], credits: String, to record: inout BookRecord)
  {
    let statements = String(credits.prefix(2000)).replacing(", ", with: "、").pieces(between: ",")
    var headings: [String] = []
    for creator in creators {
      let parts = creator.pieces(between: ",").filter { !$0.utf8.contains(where: \.isDigit) }
      let family = parts.first ?? creator
      let given = parts.dropFirst().first
      let joined = family + (given ?? "")
      headings.append(joined)
      let stated = statements.last { $0.contains(joined) }?.pieces(between: " ").dropFirst().last
      let role = roles.first { stated?.contains($0.key) == true }?.value ?? Roles.author
      if let given, !joined.utf8.contains(where: \.isLowercaseLetter) {
        record.add(joined, sortName: "\(family), \(given)", as: role)
      } else {
        record.add(family: family, given: given, as: role)
      }
    }
    let repeated = Set(creators.map { $0.replacing(", ", with: "、") })
    let credited = statements.filter { !repeated.contains($0) }.flatMap { $0.pieces(between: ";") }
      .flatMap(people)
    func isSame(_ name: String, _ heading: String) -> Bool {
      name.filter(\.isLetter) == heading.filter(\.isLetter)
    }
    // A heading in another script than the title page's stands for one of the first names that have none.
    let foreign = headings.count { heading in !credited.contains { isSame($0.name, heading) } }
    for (name, role) in credited.filter({ person in !headings.contains { isSame(person.name, $0) } }
    ).dropFirst(foreign) {
      record.add(name, sortName: nil, as: role)
    }
  }

  /// From `山川花子、石田健 [ほか]著`. A statement with no role names authors.
  private static func people(in statement: String) -> [(name: String, role: String)] {
    let plain = statement.filter { !"[]〔〕".contains($0) }.trimmed
    let ending = plain.firstMatch(
      of: /(?:\s(?:ほか)?\s?[著作文訳編監絵画修集共原翻責任・]{1,8}|(?:ほか)?共?[著訳編]{1,2})$/)
    let role = roles.first { ending?.0.contains($0.key) == true }?.value ?? Roles.author
    let names = String(plain[..<(ending?.range.lowerBound ?? plain.endIndex)]).replacing(
      /\s?ほか$/, with: "")
    return names.pieces(around: "、").compactMap(\.storable).map { ($0, role) }
  }
}
