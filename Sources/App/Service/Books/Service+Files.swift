import Basics
import BookImport
import BookModel
import Database
import Documents
import Library
import RPC

extension Service {
  /// Runs in a turn in `books`. A local file must be there, and is remembered by its content.
  package func addFile(at url: String, to id: Int, _ context: RequestContext) throws -> Changed<
    (book: Book, file: Book.File)
  > {
    var given = Book()
    given.fileURL = url
    try given.acceptValues(newSince: Book())
    var file = Book.File(given.fileURL ?? url)
    let content = try file.localPath.map { path in
      try context.fileAccess.require(path, parameter: "url")
      try store.refuseOwnFile(path, parameter: "url")
      let type = FileType(head: try Files.head(of: path, count: 1024).bytes)
      file.mimeType =
        file.mimeType ?? type.flatMap { FileType.documents.contains($0) ? $0.mimeType : nil }
        ?? "application/octet-stream"
      return try DocumentFile(path: path)
    }
    return try editLibrary(context) { [file] editor in
      try editor.attach(file, content: content, to: id)
    }
  }

  /// The local files that are not where their books say. It blocks.
  package func missingFiles(of id: Int? = nil) throws -> [LinkedFile] {
    try store.database.read { try Library($0).files() }.filter {
      $0.bookID == id ?? $0.bookID && $0.file.isMissing
    }
  }
}
