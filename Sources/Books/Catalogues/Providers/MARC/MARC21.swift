import Basics
import BookModel

/// Reads a MARC 21 record: https://www.loc.gov/marc/bibliographic/
enum MARC21 {
  private static let roles = [
    "aut": Roles.author, "cre": Roles.author, "edt": "editor", "trl": "translator",
    "ill": "illustrator", "nrt": "narrator", "pht": "photographer", "com": "compiler",
    "wpr": "preface", "aui": "introduction", "win": "introduction", "aft": "afterword",
  ]

  static func record(from marc: MARCRecord, idScheme: String) -> BookRecord? {
    var book = Book()
    readTitle(of: marc, into: &book)
    book.edition = marc["250"].first?["a"]
    let imprint = marc["264"].filter { $0.indicators.second == "1" } + marc["260"]
    book.publisherPlace = imprint.flatMap { $0.all("a") }.first.flatMap(CatalogueText.imprint)
    book.publisher = imprint.flatMap { $0.all("b") }.first.flatMap(CatalogueText.imprint)
    let fixed = marc.control("008") ?? ""
    let dates = imprint.flatMap { $0.all("c") } + [String(fixed.dropFirst(7).prefix(4))]
    book.published = dates.lazy.compactMap(PartialDate.init(freeText:)).first
    book.pages = marc["300"].first?["a"].flatMap(CatalogueText.pages)
    book.language = LanguageCode.tag(
      for: marc["041"].first?["a"] ?? String(fixed.dropFirst(35).prefix(3)))
    book.description = marc["520"].first?.written("a").first
    book.subjects = marc["650", "651"].compactMap { $0["a"] }
    let series =
      marc["800"].map { ($0["t"], $0["v"]) } + marc["830", "490"].map { ($0["a"], $0["v"]) }
    if let (name, number) = series.first(where: { $0.0 != nil }) {
      book.series = name
      book.seriesIndex = number.flatMap(WrittenSeries.index)
    }
    book.identifiers[idScheme] = marc.control("001")?.storable
    book.identifiers[Identifier.doi] =
      marc["024"].first { $0["2"] == "doi" }?["a"].flatMap(DOI.init)?.name

    var record = BookRecord(book)
    record.isbns = marc["020"].flatMap { $0.all("a") }.compactMap(ISBN.init(catalogued:))
    for field in marc["100", "110", "700"] { addPerson(field, to: &record) }
    return marc.isBook(withISBN: !record.isbns.isEmpty) ? record.finished : nil
  }

  /// The number of a part joins the title, or the volumes of a set could not be told apart.
  private static func readTitle(of marc: MARCRecord, into book: inout Book) {
    guard let field = marc["245"].first, let title = field["a"] else { return }
    book.title = ([title] + field.all("n")).joined(separator: " ").storable ?? ""
    book.subtitle = (field.all("p") + field.all("b")).joined(separator: ": ").storable
  }

  private static func addPerson(_ field: MARCRecord.Field, to record: inout BookRecord) {
    // With a title, the field names another work.
    guard let name = field["a"], field["t"] == nil else { return }
    let stated =
      field.all("4").compactMap { roles[$0] } + field.all("e").compactMap(Roles.named).joined()
    let role = stated.first ?? (field.tag == "700" ? nil : Roles.author)
    guard field.tag != "110", field.indicators.first != "0",
      let (family, given) = name.halves(at: ",")
    else { return record.add(name, as: role) }
    record.add(family: family, given: given.nonBlank, as: role)
  }
}
