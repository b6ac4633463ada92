import Basics
import BookModel

extension TableLayout {
  /// Zotero's CSV, which has items of every type.
  static let zotero = TableLayout(
    format: .csv,
    signatures: ["Key", "Publication Year", "Manual Tags", "Num Pages"].map { ["Item Type", $0] },
    columns: [
      Column("Item Type") { record, cell in
        guard !["attachment", "note", "annotation"].contains(cell.text) else {
          return record.reject(otherType: cell.text)
        }
        record.writtenType = cell.text
        record.book.type = zoteroTypes[cell.text] ?? ItemType(rawValue: cell.text) ?? .document
      },
      Column("Key") { $0.book.importIDs["zotero"] = $1.text },
      .published("Date"), .published("Publication Year"),
      .text(\.publisherPlace, "Place"),
      // "Pages" is for the range that an article takes up.
      .pages("Num Pages"),
      .list(\.tags, "Manual Tags", separators: ";"),
      // Automatic tags are the subject headings of the catalogue that the item came from.
      .list(\.subjects, "Automatic Tags", separators: ";"),
      .people(role: "series editor", "Series Editor"), .people(role: "book author", "Book Author"),
      .address("Url"),
      Column("Access Date") { $0.book.csl["accessed"] = String($1.text.prefix(10)) },
      Column("ISBN", kind: .isbn) { record, cell in
        if record.book.type.isInBook {
          record.book.csl[CSLKey.isbn] = cell.text
        } else {
          record.readISBN(in: cell)
        }
      },
      .note("Notes", isHTML: true),
      .citationKey("Citation Key"),
      .zoteroExtra("Extra", rest: .variable("note", "")),
      Column("File Attachments") { record, cell in
        let paths = cell.text.pieces(between: ";")
        let book = paths.first { path in
          (path.hasPrefix("/") || path.hasPrefix("~/")) && path.namesABookFile
        }
        guard let book else { return record.keep(cell) }
        record.book.fileURL = Files.absolute(book)
        if paths.count > 1 { record.keepWhole(cell) }
      },
    ] + zoteroVariables.map { .variable($1, $0) }
      + Column.extra("Date Modified, Link Attachments, Rights"),
    nameOrder: .familyFirst, finish: spreadsheet.finish)

  private static let zoteroVariables: KeyValuePairs = [
    "Publication Title": "container-title", "Pages": "page", "Issue": "issue", "Volume": "volume",
    "ISSN": "ISSN",
    "Number Of Volumes": "number-of-volumes", "Journal Abbreviation": "container-title-short",
    "Short Title": "title-short",
    "Type": "genre", "Archive": "archive", "Archive Location": "archive_location",
    "Library Catalog": "source",
    "Number": "number", "Conference Name, Meeting Name": "event-title", "Version": "version",
    "Section": "section",
    "Court, Issuing Authority, Legislative Body": "authority", "Medium": "medium",
    "Running Time, Artwork Size": "dimensions",
  ]

  /// Those that CSL calls otherwise.
  private static let zoteroTypes: [String: ItemType] = [
    "bookSection": .chapter, "journalArticle": .journalArticle, "magazineArticle": .magazineArticle,
    "newspaperArticle": .newspaperArticle, "conferencePaper": .conferencePaper,
    "preprint": .article, "blogPost": .blogPost,
    "forumPost": .post, "encyclopediaArticle": .encyclopediaEntry,
    "dictionaryEntry": .dictionaryEntry,
    "computerProgram": .software, "presentation": .speech, "letter": .personalCommunication,
    "email": .personalCommunication,
    "instantMessage": .personalCommunication, "film": .motionPicture,
    "videoRecording": .motionPicture,
    "audioRecording": .song, "podcast": .broadcast, "radioBroadcast": .broadcast,
    "tvBroadcast": .broadcast,
    "artwork": .graphic, "case": .legalCase, "statute": .legislation,
  ]
}
