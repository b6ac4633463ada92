import Basics
import BookFiles
import Documents
import Library
import RPC
import Service

extension API {
  var documentMethods: [Method] { [getPage, findInFile, indexFiles] }

  private var getPage: Method {
    Method(
      "getPage", "Read a page of a book's PDF, or a section of its EPUB.",
      details: "Downloads the file first if need be.", effect: .reads, usesNetwork: true,
      errors: [.notFound, .badFile], example: #"{"id": 1, "page": 2}"#,
      result: Schema<FilePage>.object([
        Field("page", .integer, "As it was asked for.") { $0.number },
        Field("pages", .integer, "The file's pages, or sections.") { $0.contents.pages },
        Field(
          "path", Schema.string.nullable,
          "The page's image, in the cache; null for an EPUB of text."
        ) {
          $0.image?.path
        },
        Field("mimeType", Schema.string.nullable, "The image's type.") { $0.image?.type.mimeType },
        Field("text", .string, "Plain text; empty for a scan.") { $0.text },
        Field("outline", .array(.outlineEntry), "The whole file's table of contents.") {
          $0.contents.outline
        },
        Field("file", Schema<UID>.uid.nullable, "The file that was read.") { $0.file },
        Field("label", Schema.string.nullable, "As printed, such as `xiv`, if the PDF tells.") {
          $0.contents.labels[$0.number]
        },
        Field("startPercent", .number, "How much of the book comes before it.") {
          $0.contents.percent(inFirst: $0.number - 1)
        },
        Field("endPercent", .number, "The same with the page.") {
          $0.contents.percent(inFirst: $0.number)
        },
        Field(
          "html", Schema.string.nullable, "An EPUB's section, safe to show. Null unless included."
        ) { $0.html },
        Field(
          "words", Schema<[PageWord]>.array(.pageWord).nullable,
          "A PDF's, in reading order. Null unless included."
        ) { $0.words },
        Field(
          "quotes", Schema<[QuoteMark]>.array(.quoteMark).nullable,
          "The saved ones on it. Null unless included."
        ) { $0.quotes },
      ])
    ) { [self] params in
      let id = params.bookID()
      let page = params.required(
        "page", .integer(1...DocumentLimits.pages), "Counted in the file, not as it is printed.")
      let width = params.optional("width", .integer(16...4000), default: 1000, "In pixels.")
      let file = params.file()
      let parts = params.optional(
        "include", Schema<[FilePage.Part]>.array(.choice), default: [], "More to give.")
      params.progress("Reading the page")
      return .task(turns: [lanes.books]) { call in
        try await self.service.page(
          call[page], ofBook: call[id], file: call[file], width: call[width],
          including: call[parts], call.context)
      }
    }
  }

  private var findInFile: Method {
    Method(
      "findInFile", "Find a text in one book's PDF or EPUB.",
      details: "Ignores case, accents and hyphens. Needs no index.",
      effect: .reads, usesNetwork: true, errors: [.notFound, .badFile],
      example: #"{"id": 1, "query": "marseilles"}"#,
      result: Schema.page(
        "matches",
        of: Schema<(match: FileMatch, label: String?)>.object(
          [
            Field("page", .integer, "For `getPage`.") { $0.match.page },
            Field("label", Schema.string.nullable, "As printed.") { $0.label },
          ] + TextSpan.fields { $0.match.span } + [
            Field("snippet", .string, "A line around it.") { $0.match.snippet }
          ]
        ).named("FileMatch", "A place where a text stands."))
    ) { [self] params in
      let id = params.bookID()
      let query = params.required("query", .nonBlank, "Plain text.")
      let file = params.file()
      let paging = WindowParameters(&params)
      params.progress("Reading the book")
      return .task(turns: [lanes.books]) { call in
        try await self.service.find(
          call[query], inBook: call[id], file: call[file], window: paging.window(in: call),
          call.context)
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
      Field("offset", .integer, "The heading's spot in that page.") { $0.offset },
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

extension TextSpan {
  fileprivate static func fields<Root>(_ span: @escaping @Sendable (Root) -> TextSpan) -> [Field<
    Root
  >] {
    [
      Field("offset", .integer, "In its page, in code points other than white space and hyphens.") {
        span($0).offset
      },
      Field("length", .integer, "Counted likewise.") { span($0).length },
    ]
  }
}

extension Schema where Value == QuoteMark {
  fileprivate static var quoteMark: Schema {
    object([Field("noteId", .id, "The quote.") { $0.noteID }] + TextSpan.fields { $0.span })
      .named("QuoteMark", "Where a saved quote stands.")
  }
}

extension Schema where Value == PageWord {
  fileprivate static var pageWord: Schema {
    func edge(_ name: String, _ summary: String, _ value: @escaping @Sendable (PageBox) -> Double)
      -> Field<PageBox>
    {
      Field(name, .number, summary) { (min(1, max(0, value($0))) * 100_000).rounded() / 100_000 }
    }
    let box = Schema<PageBox>.object([
      edge("left", "As a fraction of the image's width.") { $0.left },
      edge("top", "As a fraction of its height.") { $0.top },
      edge("right", "Like `left`.") { $0.right }, edge("bottom", "Like `top`.") { $0.bottom },
    ])
    return object([
      Field("text", .string, "With the punctuation that touches it.") { $0.text },
      Field("box", box, "On the page's image, from its top left.") { $0.box },
      Field("offset", .integer, "Its spot in the page.") { $0.offset },
    ]).named("PageWord", "A word on a PDF's page.")
  }
}
