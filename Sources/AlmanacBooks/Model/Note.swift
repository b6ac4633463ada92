import AlmanacCore
import JSONSchema

/// A note, quote or bookmark in a book.
package struct Note: Sendable, Equatable {
  package enum Kind: String, Sendable, CaseIterable { case note, quote, bookmark }

  package var kind = Kind.note
  package var text: String?
  package var page: Int?

  // Saving a note fills in whichever of these it lacks.
  package var id = 0
  package var bookID = 0
  package var createdAt: Instant?
  package var updatedAt: Instant?

  package init(text: String? = nil) { self.text = text }

  /// The note as it would be stored. Its white space is the user's, and is kept.
  package func validated() throws -> Note {
    var note = self
    note.text = (text?.cleaned).flatMap { $0.trimmed.isEmpty ? nil : $0 }
    guard note.text != nil || page != nil else {
      throw Failure.invalidParameter("text", "A \(kind.rawValue) needs some 'text' or a 'page'.")
    }
    return note
  }

  package static let editableFields: [Field<Note>] = [
    Field("kind", \.kind, .choice, "A note unless given."),
    Field("text", \.text, Schema.string.nullable, "The note, the quoted words or a label."),
    Field("page", \.page, Schema.count.nullable, "The page that it belongs to."),
  ]

  package static let timestampFields: [Field<Note>] = [
    Field("createdAt", \.createdAt, Schema.instant.optional, "When it was written."),
    Field("updatedAt", \.updatedAt, Schema.instant.optional, "When it last changed."),
  ]
}

extension Schema where Value == Note {
  package static let note = object(
    blank: Note(),
    [
      Field("id", .id, "Never reused.") { $0.id },
      Field("bookId", .id, "The book that it belongs to.") { $0.bookID },
    ] + Note.editableFields + Note.timestampFields
  ).named("Note", "A note, quote or bookmark. It has text, a page, or both.")
}
