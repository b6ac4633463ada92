import Basics
import BookModel

/// The entries of a BibTeX or BibLaTeX file.
struct BibTeXRecords: RecordReader {
  private static let notInherited = Set(
    ("abstract annotation annote comment crossref doi entryset entrysubtype execute file ids indexsorttitle indextitle "
      + "label note options presort related relatedoptions relatedstring relatedtype shorthand shorthandintro "
      + "shorttitle sortkey sorttitle xdata xref").pieces(between: " "))

  let format = ImportFormat.bibtex
  private let file: TextFile
  private let conventions: Conventions
  /// Where a relative path of an attached file may start.
  private var folders: [String]
  /// By key in lower case, the entries that others inherit from.
  private var parents: [String: BibTeXEntry] = [:]
  /// Of the whole file, since a preamble may come last.
  private var macros = TeXMacros()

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
      guard entry.type != "xdata" else { continue }
      let isLone = entry["title"] == nil && entry["isbn"] != nil
      try visit(
        RecordPreview(
          loneISBN: isLone ? try record(of: entry).loneISBN : nil, citationKey: entry.key))
    }
    macros = reader.macros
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
    while let entry = try reader.next() {
      if entry.type != "xdata" { try body(record(of: entry)) }
    }
  }

  private func record(of entry: BibTeXEntry) throws -> ImportRecord {
    if let problem = entry.problem {
      let key = entry.key.pieces(between: " \t\r\n").first?.excerpt ?? "with no key"
      return ImportRecord(rejected: "The entry \(key) cannot be read: \(problem).")
    }
    var warnings = entry.unknownStrings.map { "No @string defines \($0.excerpt)." }
    var source = SourceEntry(
      bibtex: inheriting(entry, seen: [], warnings: &warnings), macros: macros)
    source.warnings = warnings
    return try source.record(conventions: conventions, folders: folders)
  }

  /// By BibLaTeX's rules, under which a parent's title is that of the book or the set that the entry is in.
  private func inheriting(_ entry: BibTeXEntry, seen: Set<String>, warnings: inout [String])
    -> BibTeXEntry
  {
    var entry = entry
    // A short entry must not be able to stand for a great deal.
    for key in Self.parentKeys(of: entry).prefix(seen.isEmpty ? 8 : 2)
    where !seen.contains(key) && seen.count < 3 {
      guard
        let parent = parents[key].map({
          inheriting($0, seen: seen.union([key]), warnings: &warnings)
        })
      else {
        warnings.append("It refers to the entry \(key.excerpt), which was not found.")
        continue
      }
      var own = Set(entry.fields.map(\.name))
      if !own.isDisjoint(with: ["date", "year"]) { own.formUnion(["date", "year", "month"]) }
      let isPart = BibTeXVocabulary.types.first { $0.key == entry.type }?.value.isInBook == true
      let prefix =
        parent.type == "xdata" || parent.type == entry.type && !own.contains("title")
        ? ""
        : parent.type == "periodical"
          ? "journal" : isPart && !parent.type.hasPrefix("mv") ? "book" : "main"
      let names = Set(parent.fields.map(\.name))
      for var field in parent.fields.prefix(100)
      where !Self.notInherited.contains(field.name) && field.tex.utf8.count <= 10_000 {
        if field.name == "author", entry.type.hasSuffix("book"), isPart, !own.contains("bookauthor")
        {
          entry.fields.append(.init(name: "bookauthor", tex: field.tex))
        } else if ["title", "subtitle", "titleaddon"].contains(field.name), !prefix.isEmpty {
          guard !names.contains(prefix + "title"), !own.contains(prefix + "title") else { continue }
          field.name = prefix + field.name
        }
        if !own.contains(field.name) { entry.fields.append(field) }
      }
    }
    return entry
  }

  private static func parentKeys(of entry: BibTeXEntry) -> [String] {
    ["xdata", "crossref"].flatMap { entry[$0]?.lowercased().pieces(between: ",").prefix(8) ?? [] }
  }
}

extension FileFormat {
  static let bibtex = text("BibTeX", [.bibtex, .biblatex]) { sample, file, opening, table in
    guard try BibTeXReader.recognizes(opening) || table == nil && BibTeXReader.hasEntry(file) else {
      return nil
    }
    return { BibTeXRecords(file, conventions: sample.conventions) }
  }
}
