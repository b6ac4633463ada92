import BookModel

/// Reads a UNIMARC record, as the BnF writes them.
enum UNIMARC {
  private static let roles = [
    "070": Roles.author, "340": "editor", "651": "editor", "730": "translator",
    "440": "illustrator",
    "080": "preface", "075": "afterword", "550": "narrator", "600": "photographer",
    "220": "compiler",
  ]

  static func record(from marc: MARCRecord, idScheme: String) -> BookRecord? {
    guard let title = marc["200"].first, let main = title["a"] else { return nil }
    var book = Book(title: ([main] + title.all("h")).joined(separator: " ").storable ?? "")
    book.subtitle = (title.all("i") + title.all("e")).joined(separator: ": ").storable
    book.edition = marc["205"].first?["a"]
    // Other kinds of 214 name the printer or the distributor.
    let imprint = marc["214"].filter { $0.indicators.second == "0" } + marc["210"]
    book.publisherPlace = imprint.flatMap { $0.all("a") }.first.flatMap(CatalogueText.imprint)
    book.publisher = imprint.flatMap { $0.all("c") }.first.flatMap(CatalogueText.imprint)
    book.published =
      (imprint + marc["214"]).flatMap { $0.all("d") }.lazy.compactMap(PartialDate.init(freeText:))
      .first
    book.pages = marc["215"].first?["a"].flatMap(CatalogueText.pages)
    book.language = marc["101"].first?["a"].flatMap(LanguageCode.tag)
    book.description = marc["330"].first?.written("a").first
    book.subjects = marc["606", "607"].compactMap { $0["a"] }
    if let series = marc["225"].first, let name = series["a"] {
      book.series = ([name] + series.all("i")).joined(separator: " ").storable
      book.seriesIndex = series["v"].flatMap(WrittenSeries.index)
    }
    book.identifiers[idScheme] = marc.control("001")?.storable

    var record = BookRecord(book)
    record.isbns = marc["010", "073"].flatMap { $0.all("a") }.compactMap(ISBN.init(catalogued:))
    for field in marc["700", "701", "702", "710"] {
      guard let name = field["a"] else { continue }
      let role =
        field.all("4").compactMap { roles[$0] }.first ?? (field.tag == "702" ? nil : Roles.author)
      record.add(family: name, given: field.tag == "710" ? nil : field["b"], as: role)
    }
    return marc.isBook(withISBN: !record.isbns.isEmpty) ? record.finished : nil
  }
}
