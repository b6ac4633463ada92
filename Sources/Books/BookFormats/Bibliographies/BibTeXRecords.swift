import Basics
import BookModel

/// The books of a BibTeX or BibLaTeX file. They are chosen by type, since a paper may carry the ISBN
/// of its proceedings.
struct BibTeXRecords: RecordReader {
  private static let bookTypes = Set(
    ["book", "collection", "proceedings", "reference"].flatMap { [$0, "mv" + $0] })
  private static let roles = Set(
    "author editor translator illustrator annotator commentator introduction foreword afterword"
      .pieces(between: " "))
  private static let notInherited = Set(
    ("abstract annotation annote comment crossref file ids indexsorttitle indextitle note shorttitle "
      + "sorttitle subtitle titleaddon xdata").pieces(between: " "))

  private static let fields = Reference.fields([
    .title("title"), .text(\.subtitle, "subtitle"), .isbns("isbn"), .doi("doi"),
    .dateOrRange("date, year"), .pages("pagetotal, numpages"), .edition("edition"),
    .text(\.publisher, "publisher"), .text(\.publisherPlace, "address, location"),
    .text(\.series, "series"), .seriesIndex("number"), .extra(as: ExtraKey.volume, "volume"),
    .text(\.description, "abstract"), .address("url"), .identifier("lccn", "lccn"),
    .note("annote, annotation, comment, review"), .zoteroExtra("note", rest: .note("")),
    // Classic BibTeX has no other field for a book's length.
    Column("pages") { record, cell in
      guard let pages = Int(cell.text), pages > 0 else { return record.keep(cell) }
      record.set(\.pages, to: pages, from: cell)
    },
    Column("langid, language, hyphenation") { record, cell in
      let tag = babelLanguages[cell.text.lowercased()]
      let cell = Cell(name: cell.name, text: tag ?? cell.text, conventions: cell.conventions)
      try Column.language("").read(&record, cell)
    },
  ])

  private static let babelLanguages = [
    "american": "en", "british": "en", "ukenglish": "en", "usenglish": "en", "ngerman": "de",
    "austrian": "de", "naustrian": "de", "brazilian": "pt", "brazil": "pt", "portuges": "pt",
    "magyar": "hu", "norsk": "no", "francais": "fr",
  ]

  let format = ImportFormat.bibtex
  private let file: TextFile
  private let conventions: Conventions
  /// Where a relative path of an attached file may start.
  private var folders: [String]
  /// By key in lower case, the entries that books inherit from.
  private var parents: [String: BibTeXEntry] = [:]

  init(_ file: TextFile, conventions: Conventions) {
    self.file = file
    self.conventions = conventions
    folders = [Files.folder(of: file.name)]
  }

  mutating func survey(_ visit: (RecordPreview) throws -> Void) throws {
    var reader = BibTeXReader(file)
    var wanted = Set<Int>()
    while let entry = try reader.next() {
      wanted.formUnion(Self.parentKeys(of: entry).map(\.hashValue))
      let isLone = Self.bookTypes.contains(entry.type) && entry["title"] == nil
      try visit(
        RecordPreview(
          loneISBN: isLone ? try record(of: entry).loneISBN : nil, citationKey: entry.key))
    }
    if let directory = reader.fileDirectory, !directory.has("\\") {
      folders += [directory.hasPrefix("/") ? directory : "\(folders[0])/\(directory)"]
    }
    guard !wanted.isEmpty else { return }
    // A parent may come before or after its children.
    var heldBytes = 0
    reader = BibTeXReader(file)
    while let entry = try reader.next(), heldBytes < BibTeXReader.maxHeldBytes {
      guard entry.problem == nil, wanted.contains(entry.key.lowercased().hashValue) else {
        continue
      }
      parents[entry.key.lowercased()] = entry
      heldBytes += entry.size
    }
  }

  func forEachRecord(_ body: (ImportRecord) throws -> Void) throws {
    var reader = BibTeXReader(file)
    while let entry = try reader.next() { try body(record(of: entry)) }
  }

  private func record(of entry: BibTeXEntry) throws -> ImportRecord {
    guard Self.bookTypes.contains(entry.type) else { return ImportRecord(otherType: entry.type) }
    if let problem = entry.problem {
      let key = entry.key.pieces(between: " \t\r\n").first?.excerpt ?? "with no key"
      return ImportRecord(rejected: "The entry \(key) cannot be read: \(problem).")
    }
    var reference = Reference(fields: Self.fields, conventions: conventions)
    reference.record.warnings = entry.unknownStrings.map { "No @string defines \($0.excerpt)." }
    let entry = inheriting(entry, warnings: &reference.record.warnings)
    try reference.read("key", entry.key, as: .citationKey(""))
    // The whole date goes first, so that a year beside it adds nothing.
    let dates = entry.fields.filter { $0.name == "date" }
    let others = entry.fields.filter { $0.name != "date" }
    for (name, tex) in (dates + others).uniqued(by: { [$0.name, $0.tex] }) {
      try read(name, tex, of: entry, into: &reference)
    }
    return reference.record
  }

  private func read(
    _ name: String, _ tex: String, of entry: BibTeXEntry, into reference: inout Reference
  ) throws {
    let published = reference.record.book.published
    switch name {
    case _ where Self.roles.contains(name):
      try BibTeXNames.read(tex, as: name, into: &reference)
    case "keywords", "keyword", "mendeley-tags", "groups":
      let list = TeX.split(tex, at: [";"])
      reference.record.book.tags += (list.count > 1 ? list : TeX.split(tex, at: [","])).map(
        TeX.plainText)
    case "file", "pdf", "local-url":
      try reference.attach(BibTeXFiles.paths(in: tex), from: name, tex, folders: folders)
    case "url", "doi":
      try reference.read(
        name,
        tex.replacing("\\_", with: "_").replacing("\\%", with: "%").replacing("\\&", with: "&")
          .trimming("{}"))
    case "isbn", "date":
      try reference.read(name, TeX.plainText(tex).replacing("–", with: name == "isbn" ? "-" : "/"))
    case "year":
      let year = TeX.plainText(tex)
      guard published.map({ String($0.year) }) != year else { return }
      let dated = Int(year).flatMap { PartialDate(year: $0, month: Self.month(in: entry["month"])) }
      try reference.read(name, dated?.iso8601 ?? year)
    case "month" where Self.month(in: tex) != nil && entry["year"] != nil, "crossref", "xdata":
      break
    case "publisher", "address", "location":
      try reference.read(
        name,
        TeX.split(tex, at: [" and "]).map(TeX.plainText).joined(
          separator: name == "publisher" ? " and " : "; "))
    default:
      // JabRef keeps each user's remarks under their name.
      try reference.read(name, TeX.plainText(tex), as: name.hasPrefix("comment-") ? .note("") : nil)
    }
  }

  private func inheriting(_ entry: BibTeXEntry, warnings: inout [String]) -> BibTeXEntry {
    var (entry, keys, seen) = (entry, Self.parentKeys(of: entry)[...], Set<String>())
    while let key = keys.popFirst(), seen.count < 8 {
      guard seen.insert(key).inserted else { continue }
      guard let parent = parents[key] else {
        warnings.append("It refers to the entry \(key.excerpt), which was not found.")
        continue
      }
      var own = Set(entry.fields.map(\.name))
      if !own.isDisjoint(with: ["date", "year"]) { own.formUnion(["date", "year", "month"]) }
      // The title of a set of volumes is not the title of a single volume.
      if own.contains("title"), !own.contains("maintitle"), let title = parent["title"] {
        entry.fields.append(("maintitle", title))
      }
      entry.fields += parent.fields.filter {
        !own.contains($0.name) && !Self.notInherited.contains($0.name)
      }
      keys += Self.parentKeys(of: parent)
    }
    return entry
  }

  private static func parentKeys(of entry: BibTeXEntry) -> [String] {
    guard bookTypes.contains(entry.type) || entry.type == "xdata" else { return [] }
    return ["crossref", "xdata"].flatMap {
      entry[$0]?.lowercased().pieces(between: ",").prefix(8) ?? []
    }
  }

  private static func month(in tex: String?) -> Int? {
    guard let text = tex.map(TeX.plainText)?.lowercased() else { return nil }
    let number =
      Int(text) ?? BibTeXWriter.months.firstIndex(of: String(text.prefix(3))).map { $0 + 1 }
    return number.flatMap { (1...12).contains($0) ? $0 : nil }
  }
}

extension FileFormat {
  static let bibtex = text("BibTeX", [.bibtex]) { sample, file, opening, table in
    guard try BibTeXReader.recognizes(opening) || table == nil && BibTeXReader.hasEntry(file) else {
      return nil
    }
    return { BibTeXRecords(file, conventions: sample.conventions) }
  }
}
