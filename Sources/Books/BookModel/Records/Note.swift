import Basics

/// A note, quote or bookmark in a book.
package struct Note: Sendable, Equatable {
  package enum Kind: String, Sendable, CaseIterable { case note, quote, bookmark }

  package var kind = Kind.note
  package var text: String?
  package var page: Int?
  package var filePage: Int?
  package var file: UID?
  package var location: String?
  package var comment: String?
  package var position: Double?
  package var fileOffset: Int?
  package var fileLength: Int?

  // Saving a note fills in whichever of these it lacks.
  package var id = 0
  package var bookID = 0
  package var createdAt: Instant?
  package var updatedAt: Instant?
  package var uid: UID?
  package var bookTitle = ""

  package init(text: String? = nil) { self.text = text }

  /// The note as it would be stored. Its white space is the user's, and is kept.
  package func validated() throws -> Note {
    let note = Self.declarations.normalizing(self)
    guard note.text != nil || page != nil || filePage != nil || note.location != nil else {
      throw Failure.invalidParameter("text", "A \(kind.rawValue) needs some 'text' or a 'page'.")
    }
    return note
  }

  package static let declarations: [RecordField<Note>] = [
    .init("id", \.id, .id, "Never reused.", role: .local),
    .init("bookId", \.bookID, .id, "The book that it belongs to.", role: .local),
    .init("kind", \.kind, .noteKind, "A note unless given."),
    .init(
      "text", \.text, .prose, "The note, the quoted words or a label.", search: .other, merge: .text
    ),
    .init("page", \.page, .count, "The printed page that it belongs to."),
    .init("createdAt", \.createdAt, .instant, "When it was written.", role: .managed),
    .init("updatedAt", \.updatedAt, .instant, "When it last changed.", role: .managed),
    .init("uid", \.uid, .uid, "Its permanent name, which exports carry.", role: .managed),
    .init(
      "bookTitle", \.bookTitle, .title, "The title of its book.", role: .local),
    .init("filePage", \.filePage, .count, "The page of the book's file, from 1, for `getPage`."),
    .init(
      "location", \.location, .line, "A place that is no page number, such as `xiv` or `398-399`."),
    .init(
      "comment", \.comment, .prose, "The reader's remark on a quote.", search: .other, merge: .text),
    .init("file", \.file, .reference, "The uid of the book's file that `filePage` is in."),
    .init(
      "position", \.position, .number,
      "Orders the notes that have no page: any number that grows through the book."),
    .init("fileOffset", \.fileOffset, .count, "Where in `filePage` it is, as `getPage` counts."),
    .init("fileLength", \.fileLength, .count, "A quote's extent from there."),
  ]

  package static let editableFields = declarations.json(.personal)

  /// What a search finds it by.
  package var searchedText: String? {
    var note = self
    var texts = [String]()
    for field in Self.declarations where field.search != nil {
      field.forEachSearched(&note) { texts.append($0) }
    }
    return texts.isEmpty ? nil : texts.joined(separator: " — ")
  }

  package var textSize: TextSize { Self.declarations.size(of: self) }
}

extension Schema where Value == Note {
  package static let note = record(blank: Note(), Note.declarations)
    .named("Note", "A note, quote or bookmark. It has text, a place in the book, or both.")
}

extension Note {
  /// For a note that the user has made or edited. A page is in the book's default file unless it names one.
  package mutating func acceptFile(in book: Book, newSince old: Note = Note()) throws {
    if let file, file != old.file { _ = try book.file(file) }
    if file == nil, filePage != nil, filePage != old.filePage { file = book.defaultFile?.uid }
    // A spot on one page means nothing on another.
    if filePage != old.filePage || file != old.file, old.filePage != nil,
      fileOffset == old.fileOffset
    {
      fileOffset = nil
      fileLength = nil
    }
  }

  /// Takes the label that its page has in a file, unless it has a printed place already.
  package mutating func acceptLabel(_ label: String?) {
    guard page == nil, location == nil, let label else { return }
    if let number = Int(label), number >= 0 { page = number } else { location = label }
  }
}
