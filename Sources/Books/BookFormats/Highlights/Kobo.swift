import Basics
import BookModel
import Database
import Foundation

/// A Kobo's `KoboReader.sqlite`. Nothing is written to the device.
enum Kobo {
  static func recognizes(_ path: String) -> Bool {
    let count = try? Connection(path: path, access: .immutable, busyTimeout: .zero).int(
      "SELECT count(*) FROM sqlite_master WHERE type = 'table' AND name IN ('Bookmark', 'content')")
    return count == 2
  }

  /// The newest highlights are still in the write-ahead log. Reading that in place would leave
  /// files beside it, so both are copied.
  static func read(_ path: String, activity: Activity) throws -> Highlights {
    let folder = FileManager.default.temporaryDirectory.path + "/almanac-" + UUID().uuidString
    defer { try? FileManager.default.removeItem(atPath: folder) }
    do {
      let original = Files.resolved(path) ?? path
      let copy = folder + "/kobo.sqlite"
      guard Connection.hasLog(at: original) else {
        return try read(
          Connection(path: original, access: .immutable, busyTimeout: .zero), name: path,
          activity: activity)
      }
      try Files.createPrivateFolder(folder)
      for ending in ["", "-wal"] {
        try FileManager.default.copyItem(atPath: original + ending, toPath: copy + ending)
      }
      return try read(
        Connection(path: copy, access: .readOnly, busyTimeout: .zero), name: path,
        activity: activity)
    } catch let error where !(error is Failure) {
      throw Failure.cannotImport(path, "it cannot be read as a Kobo's database (\(error))")
    }
  }

  private static func read(_ db: Connection, name: String, activity: Activity) throws -> Highlights
  {
    try db.execute(script: "PRAGMA trusted_schema = OFF")
    db.limitValues(toBytes: 4 * Limits.text)
    // The columns differ with the device's age.
    func columns(_ names: String, of table: String) throws -> SQL {
      let present = try db.all("SELECT name FROM pragma_table_info(\(table))") { $0.string(0) }
      return
        "\(raw: names.pieces(between: " ").map { present.contains($0) ? $0 : "NULL" }.joined(separator: ", "))"
    }
    let details = try columns(
      "Title Subtitle Attribution ISBN Publisher Language Series SeriesNumber ReadStatus",
      of: "content")
    let marks = try columns(
      "VolumeID Text Annotation DateCreated Type Hidden ContentID ChapterProgress", of: "Bookmark")
    let chapter = try columns("Title VolumeIndex ContentID", of: "content")
    var highlights = Highlights(.kobo, fileName: name)
    try db.forEach("SELECT \(marks) FROM Bookmark ORDER BY 4, rowid") { mark in
      try activity.checkCancellation()
      guard !["true", "1"].contains(mark.string(5).lowercased()) else { return }
      let book = try highlights.book(mark.string(0)) { record in
        try db.forEach("SELECT \(details) FROM content WHERE ContentID = \(mark.string(0)) LIMIT 1")
        {
          describe(&record, from: $0)
        }
        if record.book.title.isEmpty { record.book.title = mark.string(0).fileTitle }
      }
      let isBookmark = mark.string(4) == "dogear" || mark.string(4) == "markup"
      var note = Note(
        isBookmark ? .bookmark : .quote, text: mark.string(1), comment: mark.string(2),
        at: highlights.time(Timestamp(mark.string(3)), in: book))
      // A Kobo has no page numbers. A section's row numbers it, and a row with `-N` or a fragment after that
      // id names its chapter.
      let id = mark.string(6)
      let section = id.hasPrefix("file:") ? id : id.halves(at: "#")?.before ?? id
      let rows = try db.all(
        """
        SELECT \(chapter) FROM content WHERE ContentID >= \(section) AND ContentID < \(section + ".")
          AND ContentID != \(mark.string(0)) AND \(!section.isEmpty) ORDER BY 2, rowid LIMIT 100
        """
      ) { (title: $0.string(0), index: $0.optionalDouble(1), id: $0.string(2)) }
      let own = rows.first { $0.id == id } ?? rows.first { $0.id == section }
      let named = rows.filter { row in
        let ending = row.id.dropFirst(section.count)
        return row.id != own?.id
          && (ending.hasPrefix("#") || ending.hasPrefix("-") && Int(ending) != nil)
      }
      note.location = (named.first { $0.id.hasPrefix(id) } ?? named.first ?? own)?.title
      note.position = (own?.index ?? named.first?.index).map {
        $0 + min(max(mark.optionalDouble(7) ?? 0, 0), 0.999)
      }
      try highlights.add(note, to: book)
    }
    return highlights
  }

  private static func describe(_ record: inout ImportRecord, from row: Row) {
    record.book.title = row.string(0)
    record.book.subtitle = row.optionalString(1)
    record.addAuthors(in: row.string(2))
    record.book.isbn = ISBN(identifier: row.string(3))
    record.book.publisher = row.optionalString(4)
    record.book.language = row.string(5).nonBlank.flatMap(Vocabulary.language)
    record.book.series = row.string(6).nonBlank
    record.book.seriesIndex = record.book.series.flatMap { _ in WrittenNumber.decimal(row.string(7))
    }
    record.book.status = [1: .reading, 2: .read][row.int(8)]
  }
}

extension FileFormat {
  static let kobo = FileFormat(name: "a database", answersTo: [.kobo]) { sample in
    guard case .database = try sample.content,
      sample.named.map({ $0 == .kobo }) ?? Kobo.recognizes(sample.path)
    else { return nil }
    return { .records(try Kobo.read(sample.path, activity: sample.activity)) }
  }
}
