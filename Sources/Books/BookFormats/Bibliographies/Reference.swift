import Basics
import BookModel
import Foundation

/// Builds the record of one entry of a bibliography.
struct Reference {
  /// By a field's name in lower case, what it means.
  typealias Fields = [String: Column]

  var record = ImportRecord()
  private let conventions: Conventions

  init(conventions: Conventions) { self.conventions = conventions }

  static func fields(_ columns: [Column]) -> Fields {
    let pairs = columns.flatMap { column in column.names.map { ($0.lowercased(), column) } }
    return Dictionary(pairs) { first, _ in first }
  }

  mutating func read(_ name: String, _ text: String?, as column: Column?) throws {
    guard let text = text?.nonBlank else { return }
    try (column ?? .kept).read(&record, Cell(name: name, text: text, conventions: conventions))
  }

  mutating func add(_ name: CitedName, as role: String) {
    record.add(WrittenPerson(name: name.spelling, roles: [role]))
    if let sortName = name.sortName { record.sortNames[name.spelling] = sortName }
  }

  /// Links the first PDF or EPUB among `paths`, which `text` lists. A relative path is from the
  /// first of `folders` that has the file.
  mutating func attach(_ paths: [String], from name: String, _ text: String, folders: [String])
    throws
  {
    let link = paths.first { $0.namesABookFile }.flatMap { Self.link(to: $0, from: folders) }
    guard let link, record.book.fileURL == nil else { return try read(name, text, as: .kept) }
    record.book.fileURL = link
    if paths.count > 1 { try read(name, text, as: .keptWhole) }
  }

  /// Nil for a path on a Windows drive, or in another program's own scheme.
  private static func link(to path: String, from folders: [String]) -> String? {
    if path.isWebURL { return path }
    var path = path
    if path.hasPrefix("file://") {
      let rest = String(path.dropFirst(7).trimmingPrefix("localhost"))
      path = rest.removingPercentEncoding ?? rest
    }
    guard !path.trimming("/").utf8.dropFirst().starts(with: ":".utf8), !path.hasPrefix("\\"),
      !path.contains("://")
    else { return nil }
    if path.hasPrefix("/") || path.hasPrefix("~/") { return Files.absolute(path) }
    // Mendeley leaves out the first slash.
    let isFromRoot = path.hasPrefix("home/") || path.hasPrefix("Users/")
    let relative = path.replacing("\\", with: "/").trimmingPrefix("./")
    let choices = ((isFromRoot ? [""] : []) + folders).map { "\($0)/\(relative)" }
    return choices.first(where: Files.exists) ?? choices.first
  }
}

extension Column {
  /// For a CSL variable that has no field.
  static func variable(_ variable: String, _ names: String) -> Column {
    Column(names) { $0.set(\.csl[variable], to: $1.text, from: $1) }
  }

  /// Of several ISBNs in one field the first is the book's, and the field is also kept.
  static func isbns(_ names: String) -> Column {
    Column(names) { record, cell in
      record.readISBN(in: cell)
      if cell.text.utf8.count(where: \.isDigit) > 17 { record.keepWhole(cell) }
    }
  }

  /// An entry's address is more often a page about the book than its file.
  static func address(_ names: String) -> Column {
    Column(names) { record, cell in
      record.book.csl[CSLKey.url] = cell.text
      if cell.text.isWebURL, cell.text.namesABookFile, record.book.files.isEmpty {
        record.book.fileURL = cell.text
      }
    }
  }

  /// Zotero's Extra field, where a book's key and DOI are lines such as `DOI: 10.1000/1`. `rest`
  /// reads the other lines.
  static func zoteroExtra(_ names: String, rest: Column) -> Column {
    Column(names) { record, cell in
      var others: [String] = []
      for line in cell.text.pieces(between: "\n", keepingBlanks: true) {
        let (label, value) = line.halves(at: ":") ?? ("", "")
        let part = Cell(name: label, text: value, conventions: cell.conventions)
        if label.keyword == "citationkey", !value.isEmpty, record.book.citationKey ?? value == value
        {
          try citationKey("").read(&record, part)
        } else if label.keyword == "doi", DOI(value) != nil {
          try doi("").read(&record, part)
        } else {
          others.append(line)
        }
      }
      guard let text = others.joined(separator: "\n").nonBlank else { return }
      try rest.read(&record, Cell(name: cell.name, text: text, conventions: cell.conventions))
    }
  }
}
