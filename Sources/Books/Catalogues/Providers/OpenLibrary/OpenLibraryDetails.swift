import Basics
import BookModel
import Documents
import JSON

/// An edition as Open Library stores it, which has what its summary leaves out.
struct OpenLibraryEdition {
  private let details: JSON

  /// From the reply for one ISBN.
  init?(_ body: [UInt8]) {
    guard let record = (try? JSON(parsing: body))?.members?.first?.value else { return nil }
    details = record["details"]
  }

  /// The key goes into a query, so nothing but a plain key will do.
  var workKey: String? {
    details["works"].array?.first?["key"].string.flatMap { key in
      let id = key.trimmingPrefix("/works/OL").dropLast()
      let isPlain = key == "/works/OL\(id)W" && id.count < 20 && id.utf8.allSatisfy(\.isDigit)
      return isPlain ? key : nil
    }
  }

  func completing(_ summary: BookRecord, work: OpenLibraryWork?) throws -> BookRecord {
    var record = summary
    record.book.edition = details["edition_name"].storableText.flatMap(CatalogueText.withoutMarks)
    record.book.language = details["languages"].array?.first?["key"].string.flatMap {
      LanguageCode.tag(for: String($0.trimmingPrefix("/languages/")))
    }
    record.book.description = try details["description"].openLibraryProse
    try work?.complete(&record.book)
    // The work's series is the author's. The edition's series is often the publisher's.
    if record.book.series == nil, let text = details["series"].storableTexts.first {
      record.book.setSeries(text)
    }
    addPeople(to: &record)
    return record.finished ?? summary
  }

  private func addPeople(to record: inout BookRecord) {
    let stated = details["by_statement"].storableText.map(CatalogueText.people) ?? []
    if record.book.authors.isEmpty {
      let linked = details["authors"].array?.compactMap(\.["name"].storableText) ?? []
      record.book.authors =
        linked.isEmpty ? stated.filter { $0.role == Roles.author }.map(\.name) : linked
    }
    let listed = (details["contributors"].array ?? []).compactMap { person in
      person["name"].storableText.map { name in
        let role = person["role"].storableText
        return Book.Contributor(
          name: name, role: role.flatMap(Roles.named)?.first ?? role?.lowercased())
      }
    }
    record.book.contributors = (listed.isEmpty ? stated : listed).filter { $0.role != Roles.author }
  }
}

/// What the search index knows of a work, and no edition has.
struct OpenLibraryWork {
  static let fields = ["description", "series_name", "series_position"]

  private let work: JSON

  init(_ work: JSON) { self.work = work }

  /// From the reply for one key.
  init?(_ body: [UInt8]) {
    guard let work = (try? JSON(parsing: body))?["docs"].array?.first else { return nil }
    self.work = work
  }

  func complete(_ book: inout Book) throws {
    book.description = try book.description ?? work["description"].openLibraryProse
    guard let series = work["series_name"].storableTexts.first else { return }
    let position = work["series_position"].array?.first ?? work["series_position"]
    book.series = series
    book.seriesIndex = WrittenSeries.index(position.string ?? position.text)
  }
}

extension JSON {
  /// Open Library writes long text as a string or as `{type, value}`.
  fileprivate var openLibraryProse: String? {
    get throws {
      try (storableTexts.first ?? self["value"].storableText).map(HTML.plainText)?.markdownProse
        .nonBlank
    }
  }
}
