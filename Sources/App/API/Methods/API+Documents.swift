import Basics
import Documents
import Library
import RPC
import Service

extension API {
  var documentMethods: [Method] { [getPage, indexFiles] }

  private var getPage: Method {
    Method(
      "getPage", "Read a page of a book's PDF, or a section of its EPUB.",
      details: "Downloads the file first if need be.", effect: .reads, usesNetwork: true,
      errors: [.notFound, .badFile], example: #"{"id": 1, "page": 2}"#,
      result: Schema<FilePage>.object([
        Field("page", .integer, "As it was asked for.") { $0.number },
        Field("pages", .integer, "The file's pages, or sections.") { $0.contents.pages },
        Field("path", Schema.string.nullable, "The page's image, in the cache; null for an EPUB.") {
          $0.image?.path
        },
        Field("mimeType", Schema.string.nullable, "The image's type.") { $0.image?.type.mimeType },
        Field("text", .string, "Plain text; empty for a scan.") { $0.text },
        Field("outline", .array(.outlineEntry), "The whole file's table of contents.") {
          $0.contents.outline
        },
        Field("file", Schema<UID>.uid.nullable, "The file that was read.") { $0.file },
      ])
    ) { [self] params in
      let id = params.bookID()
      let page = params.required(
        "page", .integer(1...DocumentLimits.pages), "Counted in the file, not as it is printed.")
      let width = params.optional("width", .integer(16...4000), default: 1000, "In pixels.")
      let file = params.file()
      params.progress("Reading the page")
      return .task(turns: [lanes.books]) { call in
        try await self.service.page(
          call[page], ofBook: call[id], file: call[file], width: call[width], call.context)
      }
    }
  }

  private var indexFiles: Method {
    Method(
      "indexFiles", "Index the text of the books' files, for `searchLibrary`.",
      details: "Reads only what is new or changed, and downloads nothing. Other requests go on "
        + "meanwhile, so await its reply before searching.",
      effect: .reads,
      result: Schema<IndexReport>.object([
        Field("indexed", .integer, "The files that were read now.") { $0.indexed },
        Field("unchanged", .integer, "Those that were in the index already.") { $0.unchanged },
        Field("skipped", .integer, "Those that have a problem.") { $0.skipped },
        Field("problems", .array(.indexProblem), "The first 1,000.") { $0.problems },
      ])
    ) { [self] params in
      let filter = params.filter()
      params.progress("Indexing files")
      return .task(turns: [lanes.books]) { call in
        try await self.service.indexFiles(among: call[filter] ?? BookFilter(), call.context)
      }
    }
  }
}

extension Schema where Value == OutlineEntry {
  fileprivate static var outlineEntry: Schema {
    object([
      Field("title", .string, "The heading.") { $0.title },
      Field("page", Schema<Int>.integer.nullable, "For `getPage`; null when it leads nowhere.") {
        $0.page
      },
      Field("level", .integer, "1 at the top, 2 below that, and so on.") { $0.level },
    ]).named("OutlineEntry", "A line of a file's table of contents.")
  }
}

extension Schema where Value == IndexReport.Problem {
  fileprivate static var indexProblem: Schema {
    object([
      Field("bookId", .id, "The book.") { $0.bookID },
      Field("file", Schema<UID>.uid.nullable, "Its file.") { $0.file },
      Field("reason", .choice, "`noText` is usually a scan.") { $0.reason },
      Field("message", .string, "What is wrong with it.") { $0.message },
    ]).named("IndexProblem", "A book whose file could not be indexed.")
  }
}
