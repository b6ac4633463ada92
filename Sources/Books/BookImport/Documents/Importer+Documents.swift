import Basics
import BookFormats
import BookModel
import Library

extension Importer {
  /// A file that was imported before may have moved.
  mutating func save(known document: DocumentRecord, of id: Int?, row: Int) throws {
    guard let id else {
      return report.skip(row: row, "\(document.file.path.excerpt): Its book has just been removed.")
    }
    var warnings: [String] = []
    report.existing += 1
    if try link(document, to: id, warnings: &warnings) { report.updated += 1 }
    warn(of: warnings, row: row, about: document)
  }

  /// Returns whether that changed the book.
  mutating func link(_ document: DocumentRecord, to id: Int, warnings: inout [String])
    throws -> Bool
  {
    let before = try library.book(id: id)
    let linker = FileLinker(
      document: document, isPreferred: options.prefersFile && matcher.claims[id] == nil)
    var outcome: (place: Int?, warning: String?)
    let after = try editor.update(id: id) { outcome = linker.apply(to: &$0) }
    warnings += [outcome.warning].compactMap(\.self)
    try note(document, as: outcome.place.flatMap { after.files.dropFirst($0).first }, of: after)
    report.noteUpdate(from: before, to: after)
    return before != after
  }

  /// Remembers the file's content, and which book has the files of its name.
  mutating func note(_ document: DocumentRecord, as file: Book.File?, of book: Book) throws {
    stemOwners[document.stem] = stemOwners[document.stem] ?? book.id
    guard let file else { return }
    let annotations =
      document.hasReadAnnotations ? ContentMark.key(ofAnnotationsIn: document.file) : nil
    try editor.mark(
      file, of: book,
      with: [ContentMark.key(of: document.file), document.textHash, annotations].compactMap(\.self))
  }

  /// A row's number does not tell which file of a folder is meant.
  mutating func warn(of warnings: [String], row: Int, about document: DocumentRecord?) {
    let subject = document.map { "\($0.file.path.excerpt): " } ?? ""
    for warning in warnings { report.warn(row: row, subject + warning) }
  }
}
