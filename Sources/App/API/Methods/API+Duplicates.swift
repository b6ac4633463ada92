import Basics
import BookImport
import BookModel
import Database
import JSON
import Library
import RPC

private typealias ListedGroup = (group: DuplicateGroup, books: [Book])

extension API {
  var tidyingMethods: [Method] {
    [
      findDuplicates, mergeBooks, mergeDuplicates, splitBook, markDistinct,
      rename(.tag, method: "renameTag", example: #"{"name": "classics", "newName": "Classics"}"#),
      rename(
        .author, method: "renameAuthor",
        example:
          #"{"name": "Alexandre Dumas", "newName": "Alexandre Dumas père", "sortName": "Dumas, Alexandre"}"#
      ),
      rename(
        .series, method: "renameSeries",
        example: #"{"name": "Earthsea Cycle", "newName": "Earthsea"}"#),
    ]
  }

  private var findDuplicates: Method {
    Method(
      "findDuplicates", "List the groups of saved books that look like one book.",
      details: "Groups of one edition come first. Settle each with `mergeBooks` or `markDistinct`.",
      effect: .reads, example: #"{"limit": 10}"#, result: Schema.page("groups", of: .duplicateGroup)
    ) { [self] params in
      let paging = WindowParameters(&params)
      params.progress("Comparing books")
      return .inTurn(lanes.books) { call in
        try self.service.readLibrary(call.context) { library in
          var budget = ReplyBudget()
          let groups = try library.duplicates(activity: call.context.activity)
          return try Page(groups, window: paging.window(in: call)).map { group in
            (group, try group.ids.map { try budget.admit(library.book(id: $0)) })
          }
        }
      }
    }
  }

  private var mergeBooks: Method {
    Method(
      "mergeBooks", "Make several saved books one.",
      details:
        "The first keeps its values, and the others fill what is empty. All notes, readings, "
        + "tags and record ids are kept, with the earliest `addedAt` and the furthest status. A second review, "
        + "description or loan becomes a note, and another edition goes to `editions`.",
      effect: .replaces, errors: [.notFound], example: #"{"ids": [3, 4]}"#,
      result: Schema<Changed<(book: Book, conflicts: [RecordConflict])>>.changed([
        Field("book", .book, "The book that remains.") { $0.book },
        Field("conflicts", .array(.mergeConflict), "The others' values that differ from its own.") {
          $0.conflicts
        },
      ])
    ) { [self] params in
      let ids = params.required("ids", .severalBooks, "Two books or more. The first survives.")
      return .inTurn(lanes.books) { call in
        let ids = try call[ids]
        return try self.service.editLibrary(call.context) {
          try $0.merge(Array(ids.dropFirst()), into: ids[0])
        }
      }
    }
  }

  private var mergeDuplicates: Method {
    Method(
      "mergeDuplicates",
      "Merge every group of duplicates that an import would have joined, as one change.",
      effect: .replaces, example: #"{"dryRun": true}"#,
      result: Schema<Changed<MergedDuplicates>>.changed([
        Field("groups", .array(.mergedGroup), "The first 1,000 that were merged, or would be.") {
          $0.groups
        },
        Field("total", .integer, "How many such groups there are.") { $0.total },
        Field("merged", .integer, "The books that became part of another.") { $0.merged },
        Field("doubtful", .integer, "The groups that are left for `findDuplicates`.") {
          $0.doubtful
        },
      ])
    ) { [self] params in
      let dryRun = params.dryRun()
      params.progress("Comparing books")
      return .inTurn(lanes.books) { call in
        try self.service.editLibrary(call.context, isDryRun: call[dryRun]) {
          try $0.mergeDuplicates(activity: call.context.activity)
        }
      }
    }
  }

  private var splitBook: Method {
    Method(
      "splitBook", "Make one of a book's editions, or some of its files, a book of their own.",
      details:
        "The notes made in those files go along. The two are marked distinct, and later imports keep them apart.",
      effect: .replaces, errors: [.notFound, .conflict],
      example: #"{"id": 1, "files": ["00000000-0000-7000-8000-000000000000"]}"#,
      result: Schema<Changed<(book: Book, original: Book)>>.changed([
        Field("book", .book, "The new book.") { $0.book },
        Field("original", .book, "What remains of the other.") { $0.original },
      ])
    ) { [self] params in
      let id = params.bookID()
      let edition = params.optional("edition", Schema<UID>.uid, "A uid from its `editions`.")
      let files = params.optional("files", .array(.uid), default: [], "Uids from its `files`.")
      return .inTurn(lanes.books) { call in
        guard try call[edition] != nil || !call[files].isEmpty else {
          throw Failure.invalidParameter("edition", "Give an 'edition', some 'files', or both.")
        }
        return try self.service.editLibrary(call.context) {
          try $0.split(id: call[id], edition: call[edition], files: call[files])
        }
      }
    }
  }

  private var markDistinct: Method {
    Method(
      "markDistinct", "Say that books which look alike are different books.",
      details:
        "`findDuplicates` no longer offers them, and an import does not take one for another.",
      effect: .addsOnce, errors: [.notFound], example: #"{"ids": [1, 2]}"#,
      result: Schema<Changed<Void>>.changed([])
    ) { [self] params in
      let ids = params.required("ids", .severalBooks, "Two books or more.")
      return .inTurn(lanes.books) { call in
        try self.service.editLibrary(call.context) { try $0.markDistinct(call[ids]) }
      }
    }
  }

  private func rename(_ kind: NameKind, method: String, example: String) -> Method {
    Method(
      method, "Rename \(kind == .author ? "an" : "a") \(kind.rawValue) in every book.",
      details: "Onto a name that is in use, it merges the two. Later imports use the new name.",
      effect: .replaces, errors: [.notFound], example: example,
      result: Schema.integer.changed(as: "count", "The books that had the name.")
    ) { [self] params in
      let name = params.required("name", .nonBlank, "The name now, in any spelling.")
      let newName = params.required("newName", .nonBlank, "The name from now on.")
      let sortName =
        kind == .author
        ? params.optional(
          "sortName", Schema<String>.nonBlank,
          "\"Family, Given\"; with no comma, all is the family name.")
        : nil
      params.progress("Renaming")
      return .inTurn(lanes.books) { call in
        try self.service.editLibrary(call.context) { editor in
          try editor.rename(
            kind, call[name], to: call[newName], sortName: sortName.flatMap { try call[$0] },
            activity: call.context.activity)
        }
      }
    }
  }
}

extension Schema where Value == [Int] {
  fileprivate static let severalBooks = Schema(
    [
      "type": "array", "items": ["type": "integer"], "minItems": 2, "maxItems": 1000,
      "uniqueItems": true,
    ],
    expected: "a list of 2 to 1,000 different book ids",
    decode: { json in
      let ids = try Schema.array(.id).decode(json)
      return (2...1000).contains(ids.count) && Set(ids).count == ids.count ? ids : nil
    }, encode: { .array($0.map(JSON.integer)) })
}

extension Schema where Value == ListedGroup {
  fileprivate static let duplicateGroup = object([
    Field("books", .array(.book), "The oldest first.") { $0.books },
    Field("kind", .choice, "Whether they are one edition, or editions of one work.") {
      $0.group.kind
    },
    Field("reason", .string, "What they share, in English.") { listed in
      switch listed.group.evidence {
      case .isbn: "The same ISBN"
      case .identifier(let scheme): "The same \(scheme) id"
      case .title: "The same title and author"
      case .similarTitle: "A similar title and author"
      }
    },
  ]).named("DuplicateGroup", "Saved books that look like one.")
}

extension Schema where Value == MergedDuplicates.Group {
  fileprivate static let mergedGroup = object([
    Field("ids", .array(.id), "The first remains.") { $0.ids },
    Field("title", .string, "Its title.") { $0.title },
  ]).named("MergedGroup", "Books that are made one.")
}
