import Basics
import BookModel
import Documents
import Library

/// Leads from what a book's file holds to that file, wherever it has gone.
struct ContentMark {
  var id = 0
  /// A hash of its bytes, or of its text.
  let key: Int
  let book: UID?
  let file: UID?

  static func key(ofAnnotationsIn file: DocumentFile) -> Int {
    StableHash("annotations", file.fingerprint).value
  }
  static func key(of file: DocumentFile) -> Int { StableHash("bytes", file.fingerprint).value }
}

extension ContentMark: AuxiliaryRecord {
  static let kind = AuxiliaryRow.Kind.contentMark

  init(_ row: AuxiliaryRow) {
    self.init(id: row.id, key: row.key, book: row.book, file: UID(bytes: row.value))
  }

  var row: AuxiliaryRow {
    AuxiliaryRow(Self.kind, id: id, key: key, book: book, value: file?.bytes ?? [])
  }
}

extension LibraryEditor {
  func mark(_ file: Book.File, of book: Book, with keys: [Int]) throws {
    for key in keys
    where try !library.all(ContentMark.self, key: key).contains(where: {
      $0.book == book.uid && $0.file == file.uid
    }) {
      try insert(ContentMark(key: key, book: book.uid, file: file.uid), about: book.id)
    }
  }

  /// Adds a file to a book, unless the book has it. If it is one of the book's that has moved, that follows.
  package func attach(_ file: Book.File, content: DocumentFile?, to id: Int) throws -> (
    book: Book, file: Book.File
  ) {
    let keys = content.map { [ContentMark.key(of: $0)] } ?? []
    let marked = try keys.flatMap { try library.all(ContentMark.self, key: $0) }
    var place = 0
    let book = try update(id: id) { book in
      let uids = marked.filter { $0.book == book.uid }.map(\.file)
      place =
        book.files.firstIndex(where: file.isSameFile) ?? book.files.firstIndex {
          uids.contains($0.uid) && $0.isMissing
        } ?? book.files.count
      if place == book.files.count {
        book.files.append(file)
      } else if book.files[place].isMissing {
        book.files[place].url = file.url
      }
    }
    let saved = book.files.dropFirst(place).first ?? file
    try mark(saved, of: book, with: keys)
    return (book, saved)
  }
}

extension Book.File {
  /// However the two paths are spelt.
  func isSameFile(as other: Book.File) -> Bool {
    url == other.url
      || localPath.flatMap(FileIdentity.init).map {
        $0 == other.localPath.flatMap(FileIdentity.init)
      } == true
  }
}
