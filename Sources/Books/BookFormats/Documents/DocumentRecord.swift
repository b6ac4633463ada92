import Basics
import Documents

/// What a record has when it stands for a book's file.
package struct DocumentRecord: Sendable {
  package let file: DocumentFile
  /// The book that points at this very file, or else came from a copy of it.
  package var savedBook: UID?
  /// Whether a file with this content was imported before.
  package var isKnown = false
  /// False for a file that has nothing new to tell but its location.
  package var isRead = false
  /// Of a PDF: whether this import or an earlier one has brought in its highlights.
  package var hasReadAnnotations = false
  package var isbns: ISBNClaims?
  package var dois: DOIClaims?
  package var textHash: Int?
  /// The file of that book which this one was, before it was moved or annotated.
  package var formerFile: UID?

  /// Its path without the ending, which the formats of one book share.
  package var stem: String { Self.stem(of: file.path) }

  package static func stem(of path: String) -> String {
    Files.folder(of: path) + "/" + Junk.name(ofFile: path).folded
  }

  package init(file: DocumentFile) { self.file = file }
}
