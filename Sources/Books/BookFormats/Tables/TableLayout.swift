import Basics

/// The columns that one program writes. Any other columns are read as in a person's own
/// spreadsheet.
struct TableLayout: Sendable {
  /// A header gets the first layout that fits it.
  static let all: [TableLayout] = [
    .almanac, .goodreads, .goodreadsTemplate, .storyGraph, .libraryThing, .calibre, .openreads,
    .bookWyrm, .zotero, .libib, .bookBuddy, .bookCatalogue, .spreadsheet,
  ]

  let format: ImportFormat
  /// A header fits if it has all the names in any one of these lists.
  let signatures: [[String]]
  /// In the order that they are read, whatever their order in the file.
  let columns: [Column]
  var cellLimit = Limits.text
  /// How the program writes names, if it always does so in one way.
  var nameOrder: NameOrder?
  /// Whether the file holds what Almanac stored, which is not to be corrected.
  var isOwnExport = false
  /// For what takes several columns to work out.
  var finish: @Sendable (inout ImportRecord) throws -> Void = { _ in }

  var isSpreadsheet: Bool { signatures == [[]] }

  /// The first layout that fits, among the layouts of `format` if one is named. When none fits, the
  /// first candidate.
  static func fitting(_ header: [String], format: ImportFormat? = nil) -> TableLayout {
    let keywords = Set(header.map(\.keyword))
    let candidates = all.filter { $0.format == format ?? $0.format }
    return candidates.first { layout in
      layout.signatures.contains { $0.allSatisfy { keywords.contains($0.keyword) } }
    } ?? candidates.first ?? .spreadsheet
  }
}
