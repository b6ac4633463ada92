import Basics
import BookModel
import JSON

/// An entry of a bibliography: what it means, and how its file wrote that.
struct SourceEntry {
  struct Field {
    let variable: String
    let name: String
    /// In the file's own syntax.
    let written: String
  }

  /// In bytes. A longer field is not kept as it was written, so that an entry stays within the limit of a text.
  private static let maxField = 32 << 10

  let format: ImportFormat
  /// As the file names it.
  let type: String
  var key: String?
  var item = CSLItem()
  fileprivate(set) var fields: [Field] = []
  /// Where the file tells the title from its subtitle.
  var titleParts: (title: String, subtitle: String?)?
  /// The values that CSL spells otherwise than `item` has them.
  var cslSpellings: [String: CSLItem.Value] = [:]
  /// The definitions of the TeX macros that it uses.
  var macros: [String] = []
  var attachments: [(name: String, text: String, paths: [String])] = []
  var importIDs: [String: String] = [:]
  var warnings: [String] = []
  private var size = 0

  init(format: ImportFormat, type: String) {
    self.format = format
    self.type = type
  }

  /// From a book's `bibEntry`.
  init?(stored text: String) {
    let file = TextFile(utf8: Array(text.utf8))
    var entry: SourceEntry?
    if text.hasPrefix("{") {
      entry = (try? JSON(parsing: text)).map(SourceEntry.init(csl:))
    } else if text.hasPrefix("@") {
      var reader = BibTeXReader(file)
      entry = (try? reader.next()).flatMap {
        $0.problem == nil ? SourceEntry(bibtex: $0, macros: reader.macros) : nil
      }
    } else {
      try? RISRecords.forEachEntry(in: file) { entry = SourceEntry(ris: $0) }
    }
    guard let entry else { return nil }
    self = entry
  }

  mutating func keep(_ name: String, _ written: String, for variable: String) {
    guard written.utf8.count <= Self.maxField, size <= 8 * Self.maxField else { return }
    size += name.utf8.count + written.utf8.count + 10
    fields.append(Field(variable: variable, name: name, written: written))
  }

  /// For a book's `bibEntry`. It has no key, since that is the book's, and no attachment, whose path is this machine's.
  fileprivate var stored: String {
    switch format {
    case .cslJSON:
      "{"
        + (["\"type\":\(JSON(type).text)"] + fields.map { "\(JSON($0.name).text):\($0.written)" })
        .joined(separator: ",") + "}"
    case .ris:
      ([("TY", type)] + fields.map { ($0.name, $0.written) }).map { "\($0)  - \($1)\n" }.joined()
        + "ER  - "
    default:
      macros.map { "@preamble{{\($0)}}\n" }.joined() + "@\(type){,\n"
        + fields.map { "  \($0.name) = \($0.written),\n" }.joined() + "}"
    }
  }

  private static let columns = Reference.fields([
    .isbns("ISBN"), .doi("DOI"), .edition("edition"), .text(\.publisher, "publisher"),
    .text(\.publisherPlace, "publisher-place"), .text(\.series, "collection-title"),
    .text(\.description, "abstract"),
    .language("language"), .identifier("lccn", "lccn"),
    .zoteroExtra("note", rest: .variable("note", "")),
    .address("URL"),
    Column("collection-number") { record, cell in
      record.book.seriesIndex = WrittenNumber.decimal(cell.text)
      if record.book.seriesIndex == nil { record.book.csl[cell.name] = cell.text }
    },
    Column("number-of-pages") { record, cell in
      record.book.pages = WrittenNumber.pages(cell.text).flatMap { $0 > 0 ? $0 : nil }
      if record.book.pages == nil { record.book.csl[cell.name] = cell.text }
    },
  ])

  /// `folders` are where a relative path of an attached file may start.
  func record(conventions: Conventions, folders: [String] = []) throws -> ImportRecord {
    var reference = Reference(conventions: conventions)
    reference.record.warnings = warnings
    reference.record.writtenType = type
    reference.record.book.type = item.type
    reference.record.book.importIDs = importIDs
    try reference.read("key", key, as: .citationKey(""))
    for attachment in attachments {
      try reference.attach(
        attachment.paths, from: attachment.name, attachment.text, folders: folders)
    }
    // People come in the order of their roles' first fields.
    for variable in (fields.map(\.variable) + item.values.keys.sorted()).uniqued(by: \.self) {
      switch item.values[variable] {
      case .names(let names):
        for name in names where name != .others {
          reference.add(name, as: CSLItem.role(of: variable))
        }
      case .list(let tags) where variable == "keyword": reference.record.book.tags += tags
      case .list(let notes): reference.record.notes += notes.map(Note.init(text:))
      case .date(let date): reference.record.book.set(date, as: variable)
      case .text(let text) where variable == "title":
        reference.record.book.title = (titleParts?.title ?? text.plain).singleSpaced
        reference.record.book.subtitle = titleParts?.subtitle
      case .text(let text) where variable.hasPrefix(CSLItem.customPrefix):
        let name = String(variable.dropFirst(CSLItem.customPrefix.count))
        try reference.read(name, text.plain, as: name == "lccn" ? Self.columns[name] : .kept)
      case .text(let text):
        let isContainers =
          variable == CSLKey.isbn && (item.type.isInBook || item.type.isInPeriodical)
        try reference.read(
          variable, text.plain,
          as: (isContainers ? nil : Self.columns[variable.lowercased()]) ?? .variable(variable, ""))
      case nil: break
      }
    }
    var record = reference.record
    let namesSomething = !record.book.authors.isEmpty || item.type != .book && !fields.isEmpty
    if record.book.title.isEmpty, record.book.isbn == nil, namesSomething {
      record.book.title = Book.noTitle
    }
    record.book.bibEntry = stored
    return record
  }
}

extension Book {
  /// Its `bibEntry` without the fields that name a path on this machine. BibDesk's hold one in base64.
  package var bibEntryWithoutPaths: String? {
    guard let text = bibEntry, text.has("/") || text.has("\\") || text.contains("bdsk-file"),
      var entry = SourceEntry(stored: text)
    else { return bibEntry.flatMap { BookLinks.mentionsLocalPath($0) ? nil : $0 } }
    let count = entry.fields.count
    entry.fields.removeAll {
      $0.name.hasPrefix("bdsk-file") || BookLinks.mentionsLocalPath($0.written)
    }
    return entry.fields.count == count ? text : entry.stored
  }

  /// `csl` has the whole date too, if a field cannot hold it.
  fileprivate mutating func set(_ date: CitedDate, as variable: String) {
    var held: CitedDate?
    if variable == "issued" {
      published = date.published
      held = published.map(CitedDate.init)
      if published == nil, let year = date.year { firstPublished = firstPublished ?? year }
    } else if variable == "original-date", let year = date.year, year != 0 {
      firstPublished = year
      held = CitedDate(ends: [[year]])
    }
    if held != date { csl[variable] = date.text }
  }
}
