import Basics
import BookModel
import Foundation
import JSON

/// KOReader's sidecar of one book (`<book>.sdr/metadata.epub.lua`), a folder of them, and its JSON export.
enum KOReader {
  /// In bytes. A file is parsed whole.
  private static let sizeLimit = 16 << 20

  static func recognizes(_ opening: FileSample.Opening) -> Bool {
    opening.lines.first { !$0.hasPrefix("--") }?.hasPrefix("return {") == true
  }

  static func recognizes(_ json: JSON) -> Bool {
    json["entries"].array != nil && json.member("authors") == nil
  }

  /// At any depth, and without the `.old` copies.
  static func sidecars(in folder: String, activity: Activity) throws -> [String] {
    var paths: [String] = []
    let walk = FileManager.default.enumerator(atPath: folder)
    while let name = walk?.nextObject() as? String {
      try activity.checkCancellation()
      let path = folder + "/" + name
      if name.hasSuffix(".lua"), path.fileName.hasPrefix("metadata.") {
        paths.append(path)
      }
    }
    return paths.sorted()
  }

  /// A damaged sidecar does not keep the other sidecars from being read.
  static func read(sidecars paths: [String], in sample: FileSample) throws -> Highlights {
    var highlights = Highlights(.koreader, fileName: sample.path)
    for path in paths {
      let sidecar: JSON
      do {
        sidecar = try table(at: path, sample: sample)
      } catch let failure as Failure where failure.kind == .badFile {
        try highlights.reject(failure.message)
        continue
      }
      try add(sidecar: sidecar, at: path, to: &highlights, sample: sample)
    }
    return highlights
  }

  static func read(sidecar file: TextFile, sample: FileSample) throws -> Highlights {
    var highlights = Highlights(.koreader, fileName: file.name)
    try add(sidecar: LuaReader.read(checked(file)), at: file.name, to: &highlights, sample: sample)
    return highlights
  }

  static func read(export file: TextFile) throws -> Highlights {
    var highlights = Highlights(.koreader, fileName: file.name)
    var splitter = JSONSplitter(try checked(file))
    guard case .parsed(let json) = try splitter.value() else {
      throw file.failure("it is not valid JSON")
    }
    for (number, document) in (json["documents"].array ?? json.array ?? [json]).enumerated() {
      let path = document["file"].string ?? ""
      let book = try highlights.book(String(number)) { record in
        record.book.title = document["title"].string?.nonBlank ?? path.fileTitle
        record.addAuthors(in: document["author"].string)
      }
      for entry in document["entries"].array ?? [] {
        var note = Note(
          .quote, text: entry["text"].string, comment: entry["note"].string,
          at: highlights.time(Timestamp(json: entry["time"]), in: book))
        note.place(
          in: entry, filePage: path.lowercased().hasSuffix(".epub") ? nil : entry["page"].int)
        if let printed = entry["page"].string { note.set(printedPage: printed) }
        try highlights.add(note, to: book)
      }
    }
    return highlights
  }

  private static func table(at path: String, sample: FileSample) throws -> JSON {
    _ = try Files.head(of: path, count: 1)
    return try LuaReader.read(
      checked(
        TextFile(path: path, name: path, encoding: sample.hints.encoding, activity: sample.activity)
      ))
  }

  private static func add(
    sidecar: JSON, at path: String, to highlights: inout Highlights, sample: FileSample
  ) throws {
    let book = try highlights.book(path) { record in
      // What the reader has corrected of a book's details is in a file beside the sidecar.
      let beside = Files.folder(of: path) + "/custom_metadata.lua"
      var corrected = JSON.null
      if Files.exists(beside), try sample.access.allows(beside) {
        do { corrected = try table(at: beside, sample: sample)["custom_props"] } catch let failure
          as Failure where failure.kind == .badFile
        {
          record.warnings.append(failure.message)
        }
      }
      describe(&record, from: sidecar, corrected: corrected, at: path)
    }
    func time(_ entry: JSON) -> Instant? {
      highlights.time(Timestamp(json: entry["datetime"]), in: book)
    }
    func add(_ note: Note, _ entry: JSON, page: Int?) throws {
      var note = note
      note.place(in: entry, filePage: page)
      try highlights.add(note, to: book)
    }
    guard sidecar["annotations"].isNull else {
      for entry in sidecar["annotations"].luaItems {
        let kind: Note.Kind = entry["drawer"].isNull ? .bookmark : .quote
        let note = Note(
          kind, text: entry["text"].string, comment: entry["note"].string, at: time(entry))
        try add(note, entry, page: entry["page"].int)
      }
      return
    }
    // In the older layout `notes` is the passage, and `text` the remark or a label made up from it.
    for entry in sidecar["bookmarks"].luaItems.reversed() {
      let passage = entry["notes"].string
      let remark = entry["text"].string
      let isMadeUp =
        remark.map { isLabel($0, of: passage ?? "", at: entry["datetime"].string ?? "") } ?? false
      let note = Note(
        entry["highlighted"] == true ? .quote : .bookmark, text: passage,
        comment: isMadeUp ? nil : remark,
        at: time(entry))
      try add(note, entry, page: entry["page"].int)
    }
    for entry in sidecar["highlight"].luaItems.flatMap(\.luaItems) {
      try add(
        Note(.quote, text: entry["text"].string, at: time(entry)), entry,
        page: entry["pos0"]["page"].int)
    }
  }

  /// `Page 12 passage @ time`, in any language: but for the passage, the time and the page, it has one word.
  private static func isLabel(_ text: String, of passage: String, at time: String) -> Bool {
    guard !time.isEmpty, strstr(text, time) != nil else { return false }
    guard !passage.isEmpty, strstr(text, passage) != nil else {
      return text.hasSuffix("@ " + time)
        && text.pieces(between: " ").prefix(3).contains { Int($0) != nil }
    }
    let words = text.pieces(around: passage).flatMap { $0.pieces(around: time) }.flatMap {
      $0.pieces(between: " @")
    }
    .filter { !$0.utf8.contains(where: \.isDigit) && !$0.utf8.allSatisfy("ivxlc".utf8.contains) }
    return words.count <= 1 || words.joined().count <= 3
  }

  private static func describe(
    _ record: inout ImportRecord, from sidecar: JSON, corrected: JSON, at path: String
  ) {
    func value(_ name: String) -> JSON {
      corrected[name].isNull ? sidecar["doc_props"][name] : corrected[name]
    }
    func property(_ name: String) -> String? {
      value(name).string?.nonBlank
        ?? sidecar["stats"][name].string?.nonBlank.flatMap { $0 == "N/A" ? nil : $0 }
    }
    record.book.title =
      property("title") ?? (sidecar["doc_path"].string ?? Files.folder(of: path)).fileTitle
    record.addAuthors(in: property("authors"))
    record.book.language = property("language").flatMap(Vocabulary.language)
    let series = value("series").string?.nonBlank.map(WrittenSeries.init)
    record.book.series = series?.name
    record.book.seriesIndex = series.flatMap {
      value("series_index").double ?? value("series_index").string.flatMap(WrittenNumber.decimal)
        ?? $0.index
    }
    record.book.isbn =
      property("identifiers")?.pieces(between: "\n").lazy.compactMap(ISBN.init(identifier:)).first
    let statuses: [JSON: Book.Status] = [
      "reading": .reading, "complete": .read, "abandoned": .abandoned,
    ]
    record.book.status = statuses[sidecar["summary"]["status"]]
    record.book.rating = sidecar["summary"]["rating"].double.flatMap {
      $0 > 0 && $0 <= 5 ? $0 : nil
    }
    record.book.review = sidecar["summary"]["note"].string?.nonBlank
  }

  private static func checked(_ file: TextFile) throws -> TextFile {
    guard file.size <= sizeLimit else {
      throw file.failure("it is larger than \(Limits.describe(sizeLimit))")
    }
    return file
  }
}

extension Note {
  /// An EPUB's page numbers change with the size of the type, so there the chapter is the place.
  fileprivate mutating func place(in entry: JSON, filePage: Int?) {
    self.filePage = filePage.flatMap { $0 > 0 ? $0 : nil }
    page = self.filePage
    if let printed = entry["pageref"].string ?? entry["pageref"].int.map(String.init) {
      set(printedPage: printed)
    }
    if page == nil, location == nil { location = entry["chapter"].string }
    if page == nil { position = entry["pageno"].double ?? entry["page"].double }
  }
}

extension JSON {
  /// A Lua table's values, by their number keys.
  fileprivate var luaItems: [JSON] {
    (members ?? []).sorted { Int($0.key) ?? 0 < Int($1.key) ?? 0 }.map(\.value)
  }
}

extension ISBN {
  /// Bare, or after `isbn:` or `urn:isbn:`. Readers keep UUIDs and shop numbers in the same place.
  init?(identifier: String) {
    let parts = identifier.lowercased().pieces(between: ":")
    guard let number = parts.last, parts.count == 1 || parts.dropLast().last == "isbn" else {
      return nil
    }
    try? self.init(number)
  }
}

extension FileFormat {
  static let koreaderFolder = FileFormat(name: "a folder", answersTo: [.koreader]) { sample in
    guard sample.isFolder, sample.named ?? .koreader == .koreader else { return nil }
    let paths = try KOReader.sidecars(in: sample.path, activity: sample.activity).filter(
      sample.access.allows)
    guard !paths.isEmpty else { return nil }
    return {
      .records(try KOReader.read(sidecars: paths, in: sample))
    }
  }

  static let koreaderExport = json("KOReader's export", [.koreader]) { sample, file, objects in
    guard sample.named == .koreader || objects.contains(where: KOReader.recognizes) else {
      return nil
    }
    return { try KOReader.read(export: file) }
  }

  static let koreaderSidecar = text("KOReader's file on a book", [.koreader]) {
    sample, file, opening, _ in
    guard sample.named == .koreader || KOReader.recognizes(opening) else { return nil }
    return { try KOReader.read(sidecar: file, sample: sample) }
  }
}
