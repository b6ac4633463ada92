import Basics
import BookModel
import Documents
import JSON
import Library

extension LibraryEditor {
  /// What all editions of a book share.
  private static let workFields: FieldSet<Book> = [
    \.title, \.subtitle, \.authors, \.contributors, \.language, \.description, \.subjects, \.series,
    \.seriesIndex, \.firstPublished, \.type,
  ]

  /// Makes an edition, some files or both a book of their own. What later imports know them by goes along.
  package func split(id: Int, edition editionUID: UID?, files fileUIDs: [UID]) throws -> (
    book: Book, original: Book
  ) {
    var original = try library.book(id: id)
    let edition = try editionUID.map { uid in
      guard let edition = original.editions.first(where: { $0.uid == uid }) else {
        throw Failure(
          .notFound, "\(original.label) has no edition with the uid \(uid.text).",
          facts: ["param": "edition", "value": .string(uid.text)])
      }
      return edition
    }
    var book = Book()
    Self.workFields.copy(from: &original, to: &book)
    book.mainEdition = edition ?? Book.Edition()
    book.files = try fileUIDs.uniqued { $0 }.map(original.file)
    let contents = book.files.compactMap { $0.localPath.flatMap { try? DocumentFile(path: $0) } }
    var leaving = book.mainEdition
    for content in contents {
      leaving.importIDs.addNumbered(content.fingerprint, as: DocumentReader.name)
    }
    book.importIDs = [:]
    original = try update(id: id) { original in
      original.editions.removeAll { $0 == edition }
      original.files.removeAll(where: book.files.contains)
      for (source, recordID) in original.importIDs.sorted(by: <)
      where leaving.hasRecord(recordID, from: source) {
        original.importIDs[source] = nil
        book.importIDs.addNumbered(recordID, as: Identifier.scheme(of: source))
      }
      if original.progress?.file.map(fileUIDs.contains) == true {
        original.progress?.filePage = nil
        original.progress?.fileOffset = nil
        original.progress?.file = nil
      }
    }
    let (newID, uid) = try insert(PreparedBook(book.normalized))
    var notes: [Note] = []
    try library.forEachNote(of: id) {
      if $0.file.map(fileUIDs.contains) == true { notes.append($0) }
    }
    for note in notes { try move(note, to: newID) }
    for mark in try library.all(ContentMark.self, of: original.uid)
    where mark.file.map(fileUIDs.contains) == true {
      try insert(ContentMark(id: mark.id, key: mark.key, book: uid, file: mark.file))
    }
    for stored in try library.all(StoredBaseline.self, of: original.uid)
    where Self.isAbout(book, edition, stored) {
      try insert(
        StoredBaseline(id: stored.id, key: stored.key, book: uid, baseline: stored.baseline))
    }
    try markDistinct([id, newID])
    journal.isByHand = false
    journal.summary = "Split a book off \(original.label)"
    return (try library.book(id: newID), original)
  }

  private static func isAbout(_ book: Book, _ edition: Book.Edition?, _ stored: StoredBaseline)
    -> Bool
  {
    let recordKeys = book.importIDs.map { source, id in
      var record = Book()
      record.importIDs = [Identifier.scheme(of: source): id]
      return RecordKeys(of: record).main
    }
    if recordKeys.contains(stored.key) { return true }
    guard let edition else { return false }
    var telling = Book()
    if edition.isbn != nil {
      telling.isbn = edition.isbn
    } else {
      (telling.publisher, telling.published, telling.format) = (
        edition.publisher, edition.published, edition.format
      )
    }
    let hashes = stored.baseline.hashes
    return hashes.contains(edition.hash)
      || !telling.valueHashes.isEmpty && telling.valueHashes.allSatisfy(hashes.contains)
  }
}
