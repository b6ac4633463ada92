import Basics
import Documents

/// What a record has when it stands for a PDF or an EPUB.
package struct DocumentRecord: Sendable {
  package let file: DocumentFile
  /// The book that points at this very file, or else came from a copy of it.
  package var savedBook: UID?
  /// Whether a file with this content was imported before.
  package var isKnown = false
  /// False for a file that has nothing new to tell but its location.
  package var isRead = false
  package var isbns: ISBNClaims?

  package init(file: DocumentFile) { self.file = file }
}
