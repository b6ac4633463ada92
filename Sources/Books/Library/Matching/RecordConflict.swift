import Basics
import BookModel
import JSON

/// A conflict of a merge, with the record that it is about.
package struct RecordConflict: Sendable {
  private static let maxBytesShown = 2_000

  package let uid: UID?
  /// Of the book, or the note's book.
  package let title: String
  package let field: String
  /// Long values are cut, so that a thousand conflicts fit in a reply.
  package let kept, offered: JSON

  package init(_ conflict: MergeConflict, in uid: UID?, of book: Book) {
    self.init(conflict, in: uid, titled: book.title)
  }

  package init(_ conflict: MergeConflict, in uid: UID?, titled title: String) {
    func shown(_ value: JSON) -> JSON {
      value.bytes.count > Self.maxBytesShown ? value.excerpt : value
    }
    self.uid = uid
    self.title = title.excerpt
    field = conflict.field
    kept = shown(conflict.kept)
    offered = shown(conflict.offered)
  }
}

extension RecordConflict {
  package static var fields: [Field<RecordConflict>] {
    [
      Field("uid", Schema<UID>.uid.nullable, "The book or note.") { $0.uid },
      Field("field", .string, "Its field.") { $0.field },
      Field("title", .string, "The book's title.") { $0.title },
      Field("kept", .json([:]), "The library's value. One over 2,000 bytes is cut.") { $0.kept },
      Field("offered", .json([:]), "The other value, likewise. A text is also kept as a note.") {
        $0.offered
      },
    ]
  }
}

extension Schema where Value == RecordConflict {
  package static var mergeConflict: Schema {
    object(RecordConflict.fields)
      .named("MergeConflict", "Two values of a field, of which the library's stayed.")
  }
}
