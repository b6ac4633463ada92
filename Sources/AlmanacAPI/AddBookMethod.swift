import AlmanacBooks
import AlmanacCore
import AlmanacStore
import AlmanacWorkflows
import JSONSchema
import Methods
import Scheduling

extension API {
  var addBook: Method {
    Method(
      "addBook", "Save a book, by its ISBN, its DOI or its fields.",
      details:
        "With no `title` the DOI or else the ISBN is looked up, and fields that are given win. With a "
        + "`title` no network is used, so any BookInfo or Book can be passed as it is. A book that "
        + "is already there comes back unchanged. A removed book's `uid` brings that book back, under a new id.",
      effect: .addsOnce, usesNetwork: true, errors: [.invalidISBN, .noMatch, .conflict, .apiKey],
      example: #"{"isbn": "978-0-14-044926-6", "tags": ["classics"]}"#,
      result: Schema<Changed<(book: Book, created: Bool)>>.changed([
        Field("book", .book, "The book as it is stored.") { $0.book },
        Field("created", .boolean, "False when it was there already.") { $0.created },
      ])
    ) { [self] params in
      let fields = params.fields(Book.fields, blank: Book())
      let notes = params.optional(
        "notes", .array(.note.abridged), "For a new book: Notes, as `addNote` takes them.")
      let source = params.bookSource()
      let allowDuplicate = params.optional(
        "allowDuplicate", .boolean, default: false,
        "Saves a book with no ISBN even if one of the same title and authors is there.")
      let givenDOI = params.optional("doi", .doi, "Saved as `identifiers.doi`.")
      params.progress("Adding the book")
      return .task(turns: [lanes.settings, lanes.books]) { call in
        var given = Book()
        try call.apply(fields, to: &given)
        let notes = try (call[notes] ?? []).map { try $0.validated() }
        let doi = try call[givenDOI]
        // A whole Book comes from a library, so its values are not new ones.
        let stored = given.addedAt == nil ? Book() : given
        let apply = { @Sendable (book: inout Book) in
          try call.apply(fields, to: &book)
          if let doi { book.identifiers[Identifier.doi] = doi.name }
          try book.acceptValues(newSince: stored)
          (book.updatedAt, book.revision) = (nil, 0)
        }
        try apply(&given)
        guard given.title.isEmpty else {
          call.context.giveUpTurn(in: self.lanes.settings)
          return try await self.workflows.editLibrarySharingSync(call.context) { [given] editor in
            if let id = try doi.flatMap(editor.library.id(doi:)), given.isbn == nil,
              try !call[allowDuplicate]
            {
              return (try editor.library.book(id: id), false)
            }
            guard let removed = try given.uid.flatMap(editor.library.removedBook(uid:)) else {
              return try editor.add(given, notes: notes, allowingNamesake: call[allowDuplicate])
            }
            return (try editor.bringBack(removed, notes: notes, apply), true)
          }
        }
        guard let key = doi.map(LookupKey.doi) ?? given.isbn.map(LookupKey.isbn) else {
          throw Failure.invalidParameter(
            "isbn", "Give an 'isbn' or a 'doi' to look up, or a 'title'.")
        }
        return try await self.workflows.addBook(
          lookingUp: key, source: call[source], notes: notes, call.context, edit: apply)
      }
    }
  }
}
