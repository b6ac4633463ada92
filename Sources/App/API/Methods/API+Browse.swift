import Basics
import BookModel
import Library
import RPC

extension API {
  var browsingMethods: [Method] { [searchLibrary, listSections, listAuthors, listSeries] }

  private var searchLibrary: Method {
    Method(
      "searchLibrary", "Search the saved books, notes and files for what is meant, best first.",
      details:
        "Looks in every text of a book, and ranks title and author highest. Words may be run "
        + "together or apart, and a typo is corrected when the words as typed find nothing. "
        + "The scope `files` finds pages, once `indexFiles` has run; there a quoted phrase matches as one.",
      effect: .reads, example: #"{"query": "montecristo dumsa", "select": ["title", "authors"]}"#,
      result: Schema<(hits: [ListedHit], summary: SearchSummary)>.object([
        Field("hits", .array(.hit), "The part of the list that was asked for.") { $0.hits },
        Field("total", .integer, "The length of the whole list.") { $0.summary.total },
        Field(
          "correctedQuery", Schema.string.nullable, "What was searched for instead, if anything."
        ) {
          $0.summary.correctedQuery
        },
        Field(
          "unindexed", .integer,
          "With the scope `files`, the books with a file that is a scan, or is not indexed."
        ) {
          $0.summary.unindexed
        },
      ])
    ) { [self] params in
      let query = params.required(
        "query", .string, "Plain text; each word may be the start of one.")
      let scope = params.optional(
        "scope", .array(.choice), default: [SearchScope.books, .notes], "Where to look.")
      let filter = params.filter()
      let select = params.select()
      let paging = WindowParameters(&params)
      return .inTurn(lanes.books) { call in
        try self.service.readLibrary(call.context) { library in
          var hits = [ListedHit]()
          var budget = ReplyBudget()
          let selection = try call[select]
          let summary = try library.search(
            call[query], in: Set(call[scope]), among: call[filter] ?? BookFilter(),
            window: paging.window(in: call), activity: call.context.activity
          ) {
            try self.service.passages.search(
              call[query], in: $0, window: $1, activity: call.context.activity)
          } visit: { hit in
            hits.append(
              (
                try budget.admit(hit.book, selecting: selection),
                try hit.note.map { try budget.admit($0) }, hit
              ))
          }
          return (hits, summary)
        }
      }
    }
  }

  private var listSections: Method {
    Method(
      "listSections",
      "List the library's sections: by tag, status, series, year read or saved search.",
      details:
        "`listBooks` gives a section's books, by the filter that its `kind` names: for `yearRead`, "
        + "`finishedFrom` and `finishedTo`.",
      effect: .reads,
      result: Schema<[Section]>.array(
        Schema<Section>.object([
          Field("kind", .choice, "Which filter of `listBooks` gives its books.") { $0.kind },
          Field("name", .string, "The tag, status, series or year, or an English heading.") {
            $0.name
          },
          Field("total", .integer, "The books in it; 0 only for a saved search.") { $0.total },
        ]).named("Section", "A heading in a library that is browsed.")
      ).wrapped(
        as: "sections",
        "Favourites first, names in alphabetical order, years newest first, the rest last. By tag, the saved searches follow."
      )
    ) { [self] params in
      let groupBy = params.optional(
        "groupBy", .choice, default: Section.Grouping.tag, "What makes a section.")
      return .inTurn(lanes.books) { call in
        try self.service.readLibrary(call.context) { try $0.sections(by: call[groupBy]) }
      }
    }
  }

  private var listSeries: Method {
    Method(
      "listSeries", "List the series of the saved books, and what to read next in each.",
      effect: .reads,
      example: #"{"query": "earthsea", "select": ["title", "seriesIndex"]}"#,
      result: Schema.page(
        "series",
        of: Schema<(series: Series, next: SelectedBook?)>.object([
          Field("name", .string, "For the `series` filter of `listBooks`.") { $0.series.name },
          Field("total", .integer, "Its books in the library.") { $0.series.total },
          Field("read", .integer, "Those whose status is `read`.") { $0.series.read },
          Field("next", Schema.selectedBook.nullable, "The first of the others, by its number.") {
            $0.next
          },
        ]).named("Series", "A series, as far as the library has it."))
    ) { [self] params in
      let query = params.optional("query", .string, "Each word must start a word of the name.")
      let filter = params.filter()
      let select = params.select()
      let paging = WindowParameters(&params)
      return .inTurn(lanes.books) { call in
        try self.service.readLibrary(call.context) { library in
          var budget = ReplyBudget()
          return try library.series(
            among: call[filter] ?? BookFilter(), matching: call[query],
            window: paging.window(in: call)
          ).map { series in
            try budget.spend(series.name.utf8.count)
            return (
              series,
              try series.nextID.map {
                try budget.admit(library.book(id: $0), selecting: call[select])
              }
            )
          }
        }
      }
    }
  }

  private var listAuthors: Method {
    Method(
      "listAuthors", "List the authors of the saved books, by family name.", effect: .reads,
      example: #"{"query": "dum"}"#,
      result: Schema.page(
        "authors",
        of: Schema<(name: String, total: Int)>.object([
          Field("name", .string, "For the `author` filter of `listBooks`.") { $0.name },
          Field("total", .integer, "Their books.") { $0.total },
        ]).named("Author", "An author of saved books."))
    ) { [self] params in
      let query = params.optional("query", .string, "Each word must start a word of the name.")
      let paging = WindowParameters(&params)
      return .inTurn(lanes.books) { call in
        try self.service.readLibrary(call.context) { library in
          var budget = ReplyBudget()
          return try library.authors(matching: call[query], window: paging.window(in: call)) {
            name, total in
            try budget.spend(name.utf8.count)
            return (name, total)
          }
        }
      }
    }
  }
}

private typealias ListedHit = (book: SelectedBook, note: Note?, hit: SearchHit)

extension Schema where Value == ListedHit {
  private static let match = Schema<Range<Int>>.object([
    Field("start", .integer, "Its first Unicode scalar, from 0.") { $0.lowerBound },
    Field("end", .integer, "The one after its last.") { $0.upperBound },
  ]).named("SnippetMatch", "A word of a snippet that the query matched.")

  fileprivate static let hit = object([
    Field("kind", .oneOf(["book", "note", "passage"]), "What was found.") {
      $0.hit.filePage != nil ? "passage" : $0.note != nil ? "note" : "book"
    },
    Field("book", .selectedBook, "The book that it is, or is in.") { $0.book },
    Field("note", Schema<Note>.note.nullable, "Null unless a note was found.") { $0.note },
    Field(
      "page", Schema<Int>.count.nullable,
      "A note's printed page, or a passage's page for `getPage`."
    ) { $0.hit.filePage ?? $0.note?.page },
    Field("snippet", .string, "A line of plain text that shows why it was found.") {
      $0.hit.snippet.text
    },
    Field("matches", .array(match), "In their order, and not overlapping.") {
      $0.hit.snippet.matches
    },
    Field(
      "file", Schema<UID>.uid.nullable, "The file that a passage, or a note's `filePage`, is in."
    ) { $0.hit.file ?? $0.note?.file },
    Field("label", Schema<String>.string.nullable, "A passage's printed page, if its file tells.") {
      $0.hit.label
    },
    Field("offset", Schema<Int>.count.nullable, "Where a passage's words are in its page.") {
      $0.hit.filePage == nil ? nil : $0.hit.snippet.span.offset
    },
    Field("length", Schema<Int>.count.nullable, "Their extent.") {
      $0.hit.filePage == nil ? nil : $0.hit.snippet.span.length
    },
  ]).named("SearchHit", "A book, a note or a page of a file that a search found.")
}
