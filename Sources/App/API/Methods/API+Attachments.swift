import Basics
import BookFiles
import RPC
import Service

extension API {
  var attachmentMethods: [Method] { [getCover, getFile] }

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
      "getFile", "Get a book's PDF or EPUB as a file, fetching it on first use.",
      details: "Downloads are kept in the cache. A local `fileUrl` is returned in place.",
      effect: .reads, usesNetwork: true, errors: [.notFound, .badFile],
      example: #"{"id": 1, "progressToken": "download-1"}"#,
      result: Schema<Attachment>.object([
        Field("path", .string, "Where the file is.") { $0.path },
        Field("mimeType", .string, "`application/pdf` or `application/epub+zip`.") {
          $0.type.mimeType
        },
        Field("bytes", .integer, "Its size.") { $0.size },
      ])
    ) { [self] params in
      let id = params.bookID()
      params.progress("Fetching the file")
      return .task(turns: [lanes.books]) { call in
        try await self.service.file(ofBook: call[id], call.context)
      }
    }
  }
}
