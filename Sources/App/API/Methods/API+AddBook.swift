import Basics
import BookModel
import Database
import Library
import RPC
import Service

extension API {
  var addBook: Method {
    Method(
      "addBook", "Save a book, by its ISBN, its DOI or its fields.",
      details:
        "With no `title` the DOI or else the ISBN is looked up, and fields that are given win. With a "
        + "`title` no network is used, so any BookInfo or Book can be passed as it is. A book that "
        + "is already there only gains the personal values, notes and file that it lacks. A removed book's `uid` restores that book.",
      effect: .addsOnce, usesNetwork: true, errors: [.invalidISBN, .noMatch, .conflict, .apiKey],
      example: #"{"isbn": "978-0-14-044926-6", "tags": ["classics"]}"#,
      result: Schema<Changed<AddedBook>>.changed([
        Field("book", .book, "The book as it is stored.") { $0.book },
        Field("created", .boolean, "False when it was there already.") { $0.created },
        Field(
          "conflicts", .array(.mergeConflict), "The given values that differ from the saved book's."
        ) { $0.conflicts },
      ])
    ) { [self] params in
      let fields = params.fields(Book.fields, blank: Book())
      let notes = params.optional(
        "notes", .array(.note.abridged), "Notes, as `addNote` takes them.")
      let source = params.bookSource()
      let allowDuplicate = params.optional(
        "allowDuplicate", .boolean, default: false,
        "Saves a book with no ISBN even if one of the same title and authors is there.")
      let doi = params.optional("doi", .doi, "Saved as `identifiers.doi`.")
      params.progress("Adding the book")
      return .task(turns: [lanes.settings, lanes.books]) { call in
        var addition = BookAddition { book in
          var given = book
          try call.apply(fields, to: &given)
          if call.given(fields)["files"] == false {
            let files = given.files
            given.files = book.files
            given.setFiles(files, fileURL: call.json(named: "fileUrl").string ?? book.fileURL)
          }
          book = given
        }
        addition.notes = try call[notes] ?? []
        addition.doi = try call[doi]
        addition.source = try call[source]
        addition.allowsDuplicate = try call[allowDuplicate]
        return try await self.service.addBook(addition, call.context)
      }
    }
  }
}
