import Basics
import Database
import Library
import RPC

extension API {
  var bulkMethods: [Method] { [updateBooks, removeBooks, completeBooks] }

  private var updateBooks: Method {
    Method(
      "updateBooks", "Change every book that passes a filter, as one change to undo.",
      effect: .replaces, errors: [.invalidISBN, .conflict],
      example:
        #"{"where": {"author": "Alexandre Dumas"}, "set": {"language": "en"}, "addTags": ["french"]}"#,
      result: Schema<Changed<(count: Int, matched: Int)>>.changed([
        Field("count", .integer, "The books that changed, or would.") { $0.count },
        Field("matched", .integer, "The books that pass the filter.") { $0.matched },
      ])
    ) { [self] params in
      let filter = params.narrowingFilter()
      let changes = BookEditParameters(&params, isNested: true)
      let dryRun = params.dryRun()
      params.progress("Changing books")
      return .inTurn(lanes.books) { call in
        try self.service.editLibrary(call.context, isDryRun: call[dryRun]) { editor in
          let ids = try editor.library.ids(call[filter])
          let count = try editor.update(
            ids: ids, activity: call.context.activity, changes.edit(in: call, at: editor.now))
          return (count, ids.count)
        }
      }
    }
  }

  private var removeBooks: Method {
    Method(
      "removeBooks",
      "Remove every book that passes a filter, with its notes, as one change to undo.",
      effect: .replaces, example: #"{"where": {"status": "abandoned"}, "dryRun": true}"#,
      result: Schema.integer.changed(as: "count", "The books that were removed, or would be.")
    ) { [self] params in
      let filter = params.narrowingFilter()
      let dryRun = params.dryRun()
      params.progress("Removing books")
      return .inTurn(lanes.books) { call in
        guard try !call[dryRun] else {
          return Changed(
            try self.service.readLibrary(call.context) { try $0.ids(call[filter]).count })
        }
        return try self.service.editLibrary(call.context) { editor in
          let ids = try editor.library.ids(call[filter])
          try call.context.activity.forEach(ids, "Removing books", editor.remove(id:))
          return ids.count
        }
      }
    }
  }
}

extension Parameters {
  /// A slip in a client must not reach the whole library.
  fileprivate mutating func narrowingFilter() -> Parameter<BookFilter> {
    let filter = Schema.bookFilter.abridged
    let narrowing = Schema(
      describe: filter.describe,
      decode: { json in
        let value = try filter.decode(json)
        guard value.narrows else {
          throw Mismatch(
            json,
            mustBe:
              "an object with a filter that narrows, which an empty list or a blank text does not")
        }
        return value
      }, encode: filter.encode)
    return required(
      "where", narrowing, "The books: an object with one filter of `listBooks` or more.")
  }
}
