import Basics
import BookModel
import Database
import Library
import RPC
import Service

private typealias ListedChange = (change: Change, edits: [FieldEdit])

extension API {
  var historyMethods: [Method] { [listChanges, undo, listRemovedBooks, restoreBook, purgeHistory] }

  private var listChanges: Method {
    Method(
      "listChanges", "List what has been done to books, notes and cities, newest first.",
      effect: .reads,
      errors: [.notFound], example: #"{"bookId": 1, "limit": 2}"#,
      result: Schema.page("changes", of: .change)
    ) { [self] params in
      let bookID = params.optional(
        "bookId", .id, "Only this book's, with their edits. It may be a removed one.")
      let paging = WindowParameters(&params)
      return .inTurn(lanes.books, alsoHolding: [lanes.cities]) { call in
        try self.service.read(call.context) { db in
          let book = try call[bookID].map(Library(db).uid(ofPastOrPresent:))
          let changes = try History(db).changes(of: book, window: paging.window(in: call))
          var edits = [Int: [FieldEdit]]()
          var budget = ReplyBudget()
          if let book {
            try Library(db).forEachFieldEdit(of: book, in: Set(changes.items.map(\.id))) {
              edit, change in
              try budget.spend(edit.before.bytes.count + edit.after.bytes.count)
              edits[change, default: []].append(edit)
            }
          }
          return changes.map { ($0, edits[$0.id] ?? []) }
        }
      }
    }
  }

  private var undo: Method {
    Method(
      "undo", "Revert one whole request: an edit, a removal, a merge or an import.",
      details: "A field that was edited since, or an added book that was annotated since, is left "
        + "alone and listed. An undo is a change too, so undoing it redoes.",
      effect: .reverts, errors: [.notFound, .conflict],
      result: Schema<Changed<Service.Undone>>.object([
        Field("change", Schema<Int>.id.optional, "The undo's own change.") { $0.change },
        Field("undone", .id, "The change that it reverted.") { $0.value.change },
        Field("conflicts", .array(.conflict), "What was left alone.") { $0.value.conflicts },
      ])
    ) { [self] params in
      let change = params.optional(
        "change", .id,
        "As a write returned it; by default the latest that is neither undone nor an undo.")
      params.progress("Undoing")
      return .inTurn(lanes.books, alsoHolding: [lanes.cities]) { call in
        try self.service.undo(call[change], call.context)
      }
    }
  }

  private var listRemovedBooks: Method {
    Method(
      "listRemovedBooks", "List the books that can be restored, the last removed first.",
      effect: .reads,
      result: Schema.page("books", of: .book)
    ) { [self] params in
      let paging = WindowParameters(&params)
      return .inTurn(lanes.books) { call in
        try self.service.readLibrary(call.context) { library in
          var budget = ReplyBudget()
          return try library.removedBookIDs(window: paging.window(in: call)).map {
            try budget.admit(library.removedBook(id: $0).book)
          }
        }
      }
    }
  }

  private var restoreBook: Method {
    Method(
      "restoreBook", "Put a removed book back, with its id, key, timestamps, notes and cover.",
      effect: .addsOnce, errors: [.notFound], example: #"{"id": 1}"#,
      result: Schema<Changed<(book: Book, conflicts: [Conflict])>>.changed([
        Field("book", .book, "The book as it is stored.") { $0.book },
        Field(
          "conflicts", .array(.conflict), "The unique values that other books have taken meanwhile."
        ) {
          $0.conflicts
        },
      ])
    ) { [self] params in
      let id = params.required("id", .id, "The book, as `listRemovedBooks` gives it.")
      return .inTurn(lanes.books) { call in
        try self.service.editLibrary(call.context) {
          try $0.restore($0.library.removedBook(id: call[id]))
        }
      }
    }
  }

  private var purgeHistory: Method {
    Method(
      "purgeHistory", "Erase the history and the removed books and notes, for good.",
      details:
        "What it purges is gone from the data folder, the copy made at a migration included. "
        + "If that includes a book or a note, the copies in `backups` are replaced with a fresh one. It cannot be undone.",
      effect: .destroys, example: #"{"before": "2027-01-01T00:00:00Z", "dryRun": true}"#,
      result: Schema<Service.Purged>.object([
        Field("changes", .integer, "The changes purged.") { $0.changes },
        Field("books", .integer, "The removed books purged.") { $0.books },
        Field("notes", .integer, "The removed notes purged.") { $0.notes },
        Field("backups", .integer, "The copies in `backups` that are replaced with a fresh one.") {
          $0.backups
        },
        Field(
          "warning", Schema.string.nullable,
          "Says that a remote's history still has it; null while sync is off."
        ) { $0.remote.map(API.historyWarning) },
      ])
    ) { [self] params in
      let before = params.optional(
        "before", .instant, "Only what is older than this; everything by default.")
      let dryRun = params.dryRun()
      params.progress("Purging the history")
      return .inTurn(lanes.books, alsoHolding: [lanes.cities]) { call in
        try self.service.purgeHistory(before: call[before], isDryRun: call[dryRun], call.context)
      }
    }
  }
}

extension Schema where Value == Conflict {
  fileprivate static let conflict = object([
    Field("uid", .uid, "The book, note or city.") { $0.uid },
    Field("field", .string, "Its field, or `notes` for a book that has gained one.") { $0.field },
  ]).named("Conflict", "Something that could not be put back as it was.")
}

extension Schema where Value == ListedChange {
  private static let edit = Schema<FieldEdit>.object([
    Field("field", .string, "A field of Book, or `notes` for one of its notes.") { $0.field },
    Field("before", .json([:]), "The old value. For `notes`, a Note or null.") { $0.before },
    Field("after", .json([:]), "The new value. For `notes`, a Note or null.") { $0.after },
  ]).named("FieldEdit", "What a change did to one field of a book.")

  fileprivate static let change = object([
    Field("id", .id, "For `undo`.") { $0.change.id },
    Field("at", .instant, "When it was made.") { $0.change.at },
    Field("method", .string, "The method that made it.") { $0.change.method },
    Field("summary", .string, "What it did, in a line of English.") { $0.change.summary },
    Field("undone", .boolean, "Whether it is undone now.") { $0.change.isUndone },
    Field("edits", .array(edit), "Empty without `bookId`, and for adding or removing the book.") {
      $0.edits
    },
  ]).named("HistoryChange", "One request that changed books, notes or cities.")
}
