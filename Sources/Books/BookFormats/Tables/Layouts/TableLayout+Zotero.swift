import Basics

extension TableLayout {
  /// Zotero's CSV, in which books are one type of item among many.
  static let zotero = TableLayout(
    format: .csv,
    signatures: ["Key", "Publication Year", "Manual Tags", "Num Pages"].map { ["Item Type", $0] },
    columns: [
      .itemType("Item Type"),
      Column("Key") { $0.book.importIDs["zotero"] = $1.text },
      .published("Date"),
      .text(\.publisherPlace, "Place"),
      // "Pages" is for the range that an article takes up.
      .pages("Num Pages"),
      .list(\.tags, "Manual Tags", separators: ";"),
      // Automatic tags are the subject headings of the catalogue that the item came from.
      .list(\.subjects, "Automatic Tags", separators: ";"),
      .people(role: "series editor", "Series Editor"),
      .note("Notes", isHTML: true),
      .citationKey("Citation Key"),
      .zoteroExtra("Extra", rest: .kept),
      Column("File Attachments") { record, cell in
        let paths = cell.text.pieces(between: ";")
        let book = paths.first { path in
          (path.hasPrefix("/") || path.hasPrefix("~/")) && path.namesABookFile
        }
        guard let book else { return record.keep(cell) }
        record.book.fileURL = Files.absolute(book)
        if paths.count > 1 { record.keepWhole(cell) }
      },
    ], nameOrder: .familyFirst, finish: spreadsheet.finish)
}
