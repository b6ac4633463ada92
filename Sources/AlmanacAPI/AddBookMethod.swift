import AlmanacBooks
import AlmanacCore
import AlmanacStore
import JSONRPC
import JSONSchema

extension Services {
  var addBook: Method {
    Method(
      "addBook", "Save a book, by its ISBN or by its fields.",
      details: "With no `title` the ISBN is looked up, and fields that are given win. With a "
        + "`title` no network is used, so any BookInfo or Book can be passed as it is. A book that "
        + "is already there comes back unchanged.",
      effect: .addsOnce, usesNetwork: true, errors: [.invalidISBN, .noMatch, .conflict, .apiKey],
      example: #"{"isbn": "978-0-14-044926-6", "tags": ["classics"]}"#,
      result: Schema<(book: Book, created: Bool)>.object([
        Field("book", .book, "The book as it is stored.") { $0.book },
        Field("created", .boolean, "False when it was there already.") { $0.created },
      ])
    ) { [self] params in
      let fields = params.fields(Book.fields, blank: Book())
      let notes = params.optional("notes", .array(.note), "Notes to save with a new book.")
      let source = params.bookSource()
      params.progress("Adding the book")
      return .task(turns: [settingsLane, booksLane]) { call in
        var given = Book()
        try call.apply(fields, to: &given)
        given.updatedAt = nil
        let notes = try (call[notes] ?? []).map { try $0.validated() }
        guard given.title.isEmpty else {
          call.giveUpTurn(in: self.settingsLane)
          return try await call.inTurn(self.booksLane) { [given] in
            try self.editLibrary(for: call) { try $0.add(given, notes: notes) }
          }
        }
        guard let isbn = given.isbn else {
          throw Failure.invalidParameter("isbn", "Give an 'isbn' to look up, or a 'title'.")
        }
        return try await self.addByLookup(isbn, source: call[source], for: call) { editor, found in
          var book = found
          try call.apply(fields, to: &book)
          book.updatedAt = nil
          return try editor.add(book, notes: notes)
        }
      }
    }
  }

  /// The lookup starts at once and the book is saved in its turn. A book that is there by then is
  /// returned without waiting for the lookup, whatever becomes of that.
  private func addByLookup(
    _ isbn: ISBN, source: BookSource?, for call: Call,
    save: @escaping @Sendable (LibraryEditor, Book) throws -> (book: Book, created: Bool)
  ) async throws -> (book: Book, created: Bool) {
    let (settings, wasSaved) = try await call.inTurn(settingsLane) {
      try self.store.settings.read {
        (try Settings(readingFrom: $0), try Library($0).id(isbn: isbn) != nil)
      }
    }
    let lookUp = { @Sendable in
      try await self.finder.lookUp(isbn, source: source ?? settings.bookSource).value
    }
    // An earlier request may yet remove a saved book, so it is only not looked up ahead of time.
    async let early = wasSaved ? nil : lookUp()
    let saved = try await call.inTurn(booksLane, keepingTurn: true) {
      try self.readLibrary { try $0.id(isbn: isbn).map($0.book(id:)) }
    }
    if let saved { return (saved, false) }
    let found = if let book = try await early { book } else { try await lookUp() }
    return try await call.inTurn(booksLane) {
      try self.editLibrary(for: call) { try save($0, found) }
    }
  }
}
