import Basics
import BookModel
import Database
import Library
import RPC
import Service

extension API {
  var libraryMethods: [Method] {
    [addBook, getBook, updateBook, removeBook, listBooks]
  }

  private var getBook: Method {
    Method(
      "getBook", "Read one saved book, by its id, ISBN or citation key.", effect: .reads,
      errors: [.notFound, .invalidISBN], example: #"{"id": 1}"#,
      result: Schema.book.wrapped(as: "book", "The book as it is stored.")
    ) { [self] params in
      let id = params.optional("id", .id, "The book, as `listBooks` gives it.")
      let isbn = params.optional("isbn", .isbn, "Its ISBN, in any spelling.")
      let key = params.optional("citationKey", .nonBlank, "Its citation key, in any case.")
      return .offering(in: lanes.books) { call in
        let id = try call[id]
        let isbn = try call[isbn]
        let key = try call[key]
        return self.service.readBookInGroup(call.context) { library in
          switch (id, isbn, key) {
          case (let id?, nil, nil): try library.book(id: id)
          case (nil, let isbn?, nil): try library.book(isbn: isbn)
          case (nil, nil, let key?): try library.book(citationKey: key)
          default: throw Failure.needsOne(of: ["id", "isbn", "citationKey"])
          }
        }
      }
    }
  }

  private var updateBook: Method {
    Method(
      "updateBook", "Change a saved book.",
      details:
        "Fields that are left out stay as they are, and null clears one. A list or a map, such as "
        + "`readings` or `extra`, replaces the whole value; `logReading` adds to the readings. A cleared "
        + "`citationKey` is made anew. A whole Book is accepted, and its `uid`, `revision` and timestamps ignored.",
      effect: .replaces, errors: [.notFound, .invalidISBN, .conflict],
      example: #"{"id": 1, "status": "read", "rating": 4.5, "addTags": ["revenge"]}"#,
      result: Schema.book.changed(as: "book", "The book as it is stored.")
    ) { [self] params in
      let id = params.bookID()
      let changes = BookEditParameters(&params)
      let ifRevision = params.optional(
        "ifRevision", .integer, "Fails with 1004 unless the book still has this `revision`.")
      // Checked and ignored, so that a Book can be passed as it is.
      _ = params.fields(Book.managedFields, blank: Book())
      return .inTurn(lanes.books) { call in
        try self.service.editLibrary(call.context) { editor in
          try editor.update(id: call[id]) { book in
            try call[ifRevision].map(book.require(revision:))
            try changes.edit(in: call, at: editor.now)(&book)
          }
        }
      }
    }
  }

  private var removeBook: Method {
    Method(
      "removeBook", "Remove a book with its notes.",
      details: "`undo` or `restoreBook` brings it back. A file of the user's own is never deleted.",
      effect: .replaces, errors: [.notFound], example: #"{"id": 1}"#,
      result: Schema<Changed<(book: Book, notes: [Note])>>.changed([
        Field("book", .book, "The book that was removed.") { $0.book },
        Field("notes", .array(.note), "Its notes.") { $0.notes },
      ])
    ) { [self] params in
      let id = params.bookID()
      return .inTurn(lanes.books) { call in
        try self.service.editLibrary(call.context) { editor in
          // The reply holds the notes. One too large to send would leave the removal unconfirmed.
          var budget = ReplyBudget()
          let book = try editor.library.book(id: call[id])
          try budget.spend(Schema.book.encode(book).bytes.count + 4096)
          let notes = try editor.library.noteIDs(NoteFilter(bookID: book.id), window: .everything)
            .map {
              let note = try editor.library.note(id: $0)
              try budget.spend(Schema.note.encode(note).bytes.count + 1)
              return note
            }
          try editor.remove(id: book.id)
          return (book, notes.items)
        }
      }
    }
  }

  private var listBooks: Method {
    Method(
      "listBooks", "List, filter and search the saved books.",
      details:
        "The filters combine. Name the keys that you need in `select`, since whole books are "
        + "long. `readingStats` gives counts of what was read, and `searchLibrary` forgives typos.",
      effect: .reads,
      example: #"{"query": "monte cri", "sort": "author", "limit": 20}"#,
      result: Schema.page("books", of: .selectedBook)
    ) { [self] params in
      let list = ListParameters(&params)
      let further = params.filter()
      let select = params.select()
      let paging = WindowParameters(&params)
      return .inTurn(lanes.books) { call in
        try self.service.read(call.context) { db in
          let library = Library(db)
          var budget = ReplyBudget()
          let selection = try call[select]
          var filter = try list.filter(in: call)
          filter.others = try call[further].map { [$0] } ?? []
          return try library.ids(
            filter,
            order: list.order(in: call).order(given: Settings(readingFrom: db)),
            window: paging.window(in: call)
          ).map { try budget.admit(library.book(id: $0), selecting: selection) }
        }
      }
    }
  }
}
