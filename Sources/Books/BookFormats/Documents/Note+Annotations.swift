import Basics
import BookModel
import Documents

extension Note {
  /// A highlight becomes a quote, and a comment by itself a note. A highlight in a scan only marks its page.
  package static func all(annotatedIn document: any Document) throws -> [Note] {
    let annotations = try document.annotations()
    guard !annotations.isEmpty else { return [] }
    let labels = try document.labels()
    return annotations.map { annotation in
      var note = Note(text: annotation.passage ?? annotation.remark)
      note.kind = annotation.passage != nil ? .quote : annotation.remark != nil ? .note : .bookmark
      note.comment = annotation.passage == nil ? nil : annotation.remark
      note.filePage = annotation.page
      note.fileOffset = annotation.span?.offset
      note.fileLength = annotation.span?.length
      note.createdAt = annotation.time
      note.acceptLabel(labels[annotation.page])
      return note
    }
  }
}
