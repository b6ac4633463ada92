import Basics
import BookModel
import JSON

/// A JSON file whose records are an array, the array `books` or `items` of an object, or an object's members.
struct JSONRecords: RecordReader {
  let format: ImportFormat
  let isUnlimited: Bool
  private let file: TextFile
  private let conventions: Conventions
  private var libraryThing: LibraryThingJSON

  var isOwnExport: Bool { isUnlimited }

  static func isJSON(_ file: TextFile) throws -> Bool {
    var cursor = TextCursor(file)
    guard let first = try cursor.skip(while: \.isWhiteSpace) else { return false }
    cursor.advance()
    let opening = String(utf8: [first, try cursor.skip(while: \.isWhiteSpace) ?? .quote])
    return ["{\"", "{}", "[{", "[]", "[\"", "[["].contains(opening)
  }

  init(_ file: TextFile, format: ImportFormat?, conventions: Conventions) throws {
    self.file = file
    self.conventions = conventions
    isUnlimited = AlmanacJSON.isExport(head: try file.piece(at: file.start).text)
    self.format = try format ?? (isUnlimited ? .json : Self.format(of: file))
    libraryThing = LibraryThingJSON(conventions)
  }

  mutating func survey(_ visit: (RecordPreview) throws -> Void) throws {
    var libraryThing = libraryThing
    try forEachObject { object in
      guard case .parsed(let json) = object else { return try visit(RecordPreview()) }
      switch format {
      case .json: try visit(AlmanacJSON.preview(of: json))
      case .librarything: try visit(libraryThing.survey(json))
      case .cslJSON:
        let record =
          json["title"].isNull ? try CSLJSON.record(from: json, conventions: conventions) : nil
        try visit(RecordPreview(loneISBN: record?.loneISBN, citationKey: CSLJSON.key(of: json)))
      default: try visit(RecordPreview())
      }
    }
    self.libraryThing = libraryThing
  }

  func forEachRecord(_ body: (ImportRecord) throws -> Void) throws {
    try forEachObject { object in
      switch object {
      case .unusable(let reason): try body(ImportRecord(rejected: reason))
      case .parsed(let json):
        var record =
          switch format {
          case .hackerbooks: HackerBooks.record(from: json)
          case .librarything: try libraryThing.record(from: json)
          case .cslJSON: try CSLJSON.record(from: json, conventions: conventions)
          default: ownRecord(from: json)
          }
        if file.hasStrayBytes, json.text.hasStrayByte {
          record.warnings.append(file.strayByteWarning)
        }
        try body(record)
      }
    }
  }

  private static let ownKeys = Set(Book.declarations.map(\.name) + ["notes"])

  /// A record in Almanac's format. One that a person or a script wrote is corrected like any other.
  private func ownRecord(from json: JSON) -> ImportRecord {
    var record = AlmanacJSON.record(from: json)
    if record.unusedColumns.isEmpty, !record.warnings.isEmpty {
      record.unusedColumns = (json.members ?? [])
        .filter { !Self.ownKeys.contains($0.key) && !$0.value.isNull && $0.value != "" }.map(\.key)
    }
    if let key = record.book.citationKey, !isUnlimited, json["addedAt"].isNull,
      !CitationKey.isAcceptable(key)
    {
      record.book.citationKey = nil
      record.keep(
        Cell(name: "citationKey", text: key, conventions: conventions),
        isNot: "a usable citation key")
    }
    // Every book that was exported has a key.
    guard json["citationKey"].isNull, json["uid"].isNull else { return record }
    record.book.followStatus(since: Book())
    func resolved(_ link: String) -> String { link.hasPrefix("~/") ? Files.absolute(link) : link }
    record.book.coverURL = record.book.coverURL.map(resolved)
    record.statedFileURL = record.statedFileURL.map(resolved)
    for index in record.book.files.indices {
      record.book.files[index].url = resolved(record.book.files[index].url)
    }
    if record.book.readings.contains(where: \.isBackwards) {
      let cell = Cell(name: "readings", text: json["readings"].text, conventions: conventions)
      for start in record.book.readings.compactMap(\.started) { record.startCells[start] = cell }
      record.dropLateStarts()
    }
    return record
  }

  private func forEachObject(_ body: (JSONSplitter.Value) throws -> Void) throws {
    func visit(_ splitter: inout JSONSplitter) throws {
      let value = try splitter.value()
      guard case .parsed(let json) = value, json.members == nil else { return try body(value) }
      try body(.unusable("It is \(json.excerpt.text), where an object should be."))
    }
    var splitter = JSONSplitter(file)
    if isUnlimited {
      splitter.sizeLimit = AlmanacJSON.maxBytesInBook
      splitter.maxParts = AlmanacJSON.maxPartsInBook
    }
    if try splitter.peek() == UInt8(ascii: "[") {
      try splitter.forEachElement(visit)
    } else if format == .librarything {
      try splitter.forEachMember { try visit(&$1) }
    } else {
      var hasBooks = false
      try splitter.forEachMember { key, splitter in
        if key == (format == .cslJSON ? "items" : "books") {
          hasBooks = true
          try splitter.forEachElement(visit)
        } else if case .parsed(let value) = try splitter.value(), key == "version", format == .json
        {
          try AlmanacJSON.requireKnown(version: value, of: file)
        }
      }
      if !hasBooks, format == .cslJSON {
        // The whole file is one CSL item.
        splitter = JSONSplitter(file)
        return try visit(&splitter)
      }
      guard hasBooks else { throw file.failure("it is JSON, but holds no list of books") }
    }
    try splitter.expectEnd()
  }

  /// Tells the format from the first records that have a telling member.
  private static func format(of file: TextFile) throws -> ImportFormat {
    struct Found: Error { let format: ImportFormat }
    var seen = 0
    func look(_ splitter: inout JSONSplitter) throws {
      seen += 1
      if case .parsed(let json) = try splitter.value() {
        if HackerBooks.recognizes(json) { throw Found(format: .hackerbooks) }
        if LibraryThingJSON.recognizes(json) { throw Found(format: .librarything) }
      }
      if seen == 20 { throw Found(format: .json) }
    }
    var splitter = JSONSplitter(file)
    do {
      if try splitter.peek() == UInt8(ascii: "[") {
        try splitter.forEachElement(look)
      } else {
        try splitter.forEachMember { key, splitter in
          if key == "books" { try splitter.forEachElement(look) } else { try look(&splitter) }
        }
      }
    } catch let found as Found {
      return found.format
    }
    return .json
  }
}

extension FileFormat {
  static let json = json("JSON", [.json, .librarything, .hackerbooks]) { sample, file, _ in
    { try JSONRecords(file, format: sample.named, conventions: sample.conventions) }
  }
}
