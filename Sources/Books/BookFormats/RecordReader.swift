import BookModel

package enum ImportFormat: String, Sendable, CaseIterable {
  case json, csv, goodreads, storygraph, librarything, calibre, hackerbooks
  case isbnList = "isbn-list"
  case kindle, koreader, kobo, readwise
  case documents
  case bibtex, biblatex, ris
  case cslJSON = "csl-json"

  static let tables: [ImportFormat] = [.csv, .goodreads, .storygraph, .librarything, .calibre]

  package var isBibliography: Bool { [.bibtex, .ris, .cslJSON].contains(self) }

  /// A file of highlights is about a work, whatever the edition, and brings a saved book nothing
  /// but notes, a rating and a review.
  package var holdsHighlights: Bool { [.kindle, .koreader, .kobo, .readwise].contains(self) }
}

/// A file's records, which are read twice so that they need not be held in memory.
package protocol RecordReader {
  var format: ImportFormat { get }
  /// Whether Almanac wrote the file, in a format that holds every field.
  var isOwnExport: Bool { get }
  /// Whether the limits on size are lifted, as they are for whatever Almanac itself can export.
  var isUnlimited: Bool { get }
  /// Whole once the file has been surveyed.
  var summary: FileSummary { get }

  /// The first pass, which learns whatever depends on the whole file. Visits every record.
  mutating func survey(_ visit: (RecordPreview) throws -> Void) throws
  func forEachRecord(_ body: (ImportRecord) throws -> Void) throws
}

extension RecordReader {
  package var isOwnExport: Bool { false }
  package var isUnlimited: Bool { false }
  package var summary: FileSummary { FileSummary() }
}

/// What must be known of a record before any is saved.
package struct RecordPreview {
  /// Set when the record has no title, and so needs a lookup.
  package var loneISBN: ISBN?
  package var citationKey: String?
  /// ISBNs that are looked up to learn whether they are the record's.
  package var isbnsToCheck: [ISBN]
  package var doisToCheck: [DOI] = []

  package init(loneISBN: ISBN? = nil, citationKey: String? = nil, isbnsToCheck: [ISBN] = []) {
    self.loneISBN = loneISBN
    self.citationKey = citationKey
    self.isbnsToCheck = isbnsToCheck
  }
}
