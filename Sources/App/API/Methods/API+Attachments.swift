import Basics
import BookFiles
import BookModel
import Database
import RPC
import Service

extension API {
  var attachmentMethods: [Method] { [getCover, getFile, addFile, removeFile] }

  private var getCover: Method {
    Method(
      "getCover", "Get a book's cover as a file, fetching it on first use.",
      details: "Give one of `id`, `isbn` and `url`. A saved book's cover is kept with the data, "
        + "and any other in the cache. A book with no cover gets one from its file.",
      effect: .reads, usesNetwork: true,
      errors: [.notFound, .invalidISBN, .noMatch, .badFile, .apiKey], example: #"{"id": 1}"#,
      result: Schema<Attachment?>.object([
        Field("path", Schema.string.nullable, "The image; null when there is no cover.") {
          $0?.path
        },
        Field("mimeType", Schema.string.nullable, "Such as `image/jpeg`.") { $0?.type.mimeType },
      ])
    ) { [self] params in
      let id = params.optional("id", .id, "A saved book.")
      let isbn = params.optional("isbn", .isbn, "Any book, saved or not.")
      let url = params.optional("url", .nonBlank, "The `coverUrl` of a search result.")
      params.progress("Fetching the cover")
      return .task(turns: [lanes.books]) { call in
        let references: [Service.CoverReference] = try [
          call[id].map { .saved(id: $0) }, call[isbn].map { .isbn($0) }, call[url].map { .url($0) },
        ].compactMap(\.self)
        guard references.count == 1, let reference = references.first else {
          throw Failure.needsOne(of: ["id", "isbn", "url"])
        }
        return try await self.service.cover(of: reference, call.context)
      }
    }
  }

  private var getFile: Method {
    Method(
      "getFile", "Get one of a book's files, fetching it on first use.",
      details: "Downloads are kept in the cache. A local file is returned in place.",
      effect: .reads, usesNetwork: true, errors: [.notFound, .badFile],
      example: #"{"id": 1, "progressToken": "download-1"}"#,
      result: Schema<ServedFile>.object([
        Field("path", .string, "Where the file is.") { $0.path },
        Field("mimeType", .string, "Such as `application/pdf` or `application/epub+zip`.") {
          $0.mimeType
        },
        Field("bytes", .integer, "Its size.") { $0.size },
        Field("file", Schema<UID>.uid.nullable, "Its uid.") { $0.uid },
      ])
    ) { [self] params in
      let id = params.bookID()
      let file = params.file()
      params.progress("Fetching the file")
      return .task(turns: [lanes.books]) { call in
        try await self.service.file(call[file], ofBook: call[id], call.context)
      }
    }
  }

  private var addFile: Method {
    Method(
      "addFile", "Give a book a further file, which stays where it is.", effect: .replaces,
      errors: [.notFound, .badFile], example: #"{"id": 2, "url": "https://example.org/emma.epub"}"#,
      result: Schema<Changed<(book: Book, file: Book.File)>>.changed([
        Field("book", .book, "The book as it is stored.") { $0.book },
        Field("file", .file, "The file, which it may have had already.") { $0.file },
      ])
    ) { [self] params in
      let id = params.bookID()
      let url = params.required("url", .nonBlank, "A web or `file:` URL, or a path.")
      return .inTurn(lanes.books) { call in
        try self.service.addFile(at: call[url], to: call[id], call.context)
      }
    }
  }

  private var removeFile: Method {
    Method(
      "removeFile", "Take a file off a book. The file itself is never deleted.", effect: .replaces,
      errors: [.notFound], example: #"{"id": 1, "file": "00000000-0000-7000-8000-000000000000"}"#,
      result: Schema.book.changed(as: "book", "The book as it is stored.")
    ) { [self] params in
      let id = params.bookID()
      let file = params.required("file", .uid, "Its uid in the book's `files`.")
      return .inTurn(lanes.books) { call in
        try self.service.editLibrary(call.context) { editor in
          try editor.update(id: call[id]) { book in
            let gone = try book.file(call[file])
            book.files.removeAll { $0 == gone }
          }
        }
      }
    }
  }
}

extension Parameters {
  mutating func file() -> Parameter<UID?> {
    optional(
      "file", Schema<UID>.uid,
      "The uid of one of its `files`; the first that is there and can serve unless given.")
  }
}
