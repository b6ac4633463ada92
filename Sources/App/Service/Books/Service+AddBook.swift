import Basics
import BookModel
import Database
import Library
import Networking
import RPC

/// A book that the user asks to save.
package struct BookAddition: Sendable {
  package var notes: [Note] = []
  package var doi: DOI?
  /// Nil stands for the setting.
  package var source: SourceChoice?
  /// Whether a book with no ISBN is saved beside one of the same title and authors.
  package var allowsDuplicate = false
  fileprivate let setFields: @Sendable (inout Book) throws -> Void

  /// `setFields` sets the fields that the user gave, which win over those of a lookup.
  package init(setFields: @escaping @Sendable (inout Book) throws -> Void) {
    self.setFields = setFields
  }
}

extension Service {

  /// Looks the book up unless it has a title. Uses a turn in `settings` and one in `books`.
  package func addBook(_ addition: BookAddition, _ context: RequestContext) async throws
    -> Changed<AddedBook>
  {
    var given = Book()
    try addition.setFields(&given)
    // A whole Book comes from a library, so its values are not new ones.
    let stored = given.addedAt == nil ? Book() : given
    let edit = { @Sendable (book: inout Book) in
      try addition.setFields(&book)
      if let doi = addition.doi { book.identifiers[Identifier.doi] = doi.name }
      try book.acceptValues(newSince: stored)
      book.updatedAt = nil
      book.revision = 0
    }
    try edit(&given)
    let file = given.normalized.defaultFile?.uid
    let notes = try addition.notes.map { note in
      var note = try note.validated()
      if note.filePage != nil, note.file == nil { note.file = file }
      return note
    }
    if given.title.isEmpty, try await !isRemoved(given.uid, context) {
      guard let key = addition.doi.map(LookupKey.doi) ?? given.isbn.map(LookupKey.isbn) else {
        throw Failure.invalidParameter(
          "isbn", "Give an 'isbn' or a 'doi' to look up, or a 'title'.")
      }
      return try await addBook(
        lookingUp: key, source: addition.source, given: given, notes: notes, context, edit: edit)
    }
    context.giveUpTurn(in: lanes.settings)
    return try await editLibraryInGroupCommit(context) { [given] editor in
      if given.isbn == nil, !addition.allowsDuplicate,
        let id = try addition.doi.flatMap(editor.library.id(doi:))
      {
        return try editor.add(given, notes: notes, toSaved: id)
      }
      guard let removed = try given.uid.flatMap(editor.library.removedBook(uid:)) else {
        guard !given.title.isEmpty else {
          throw Failure(
            .conflict, "Another program has just restored or purged that book. Look for it again.")
        }
        return try editor.add(given, notes: notes, allowingNamesake: addition.allowsDuplicate)
      }
      return AddedBook(created: try editor.restore(removed, adding: notes, edit))
    }
  }

  private func isRemoved(_ uid: UID?, _ context: RequestContext) async throws -> Bool {
    guard let uid else { return false }
    return try await context.inTurn(lanes.books, keepingTurn: true) {
      try self.readLibrary(context) { try $0.removedBook(uid: uid) != nil }
    }
  }

  /// The lookup starts at once, and the book is saved in the request's turn, after `edit`. A book
  /// that is there by then is merged without waiting for the lookup, whatever becomes of that.
  private func addBook(
    lookingUp key: LookupKey, source: SourceChoice?, given: Book, notes: [Note],
    _ context: RequestContext,
    edit: @escaping @Sendable (inout Book) throws -> Void
  ) async throws -> Changed<AddedBook> {
    let (settings, wasSaved) = try await context.inTurn(lanes.settings) {
      try self.read(context) {
        (try Settings(readingFrom: $0), try key.savedID(in: Library($0)) != nil)
      }
    }
    let lookUp = { @Sendable in
      try await context.throttled {
        try await self.find(key, settings.lookupOptions(source: source)).record
      }
    }
    // Skip the early lookup if the book is saved. A request ahead of this one may still remove it,
    // so check again in our turn.
    async let early = wasSaved ? nil : lookUp()
    let saved = try await context.inTurn(lanes.books, keepingTurn: true) {
      try self.readLibrary(context) { try key.savedID(in: $0).map($0.book(id:)) }
    }
    if let saved {
      var bare = Book()
      bare.isbn = given.isbn
      bare.identifiers = given.identifiers
      guard given != bare || !notes.isEmpty else { return Changed(AddedBook(known: saved)) }
      return try await context.inTurn(lanes.books) {
        try self.editLibrary(context) { try $0.add(given, notes: notes, toSaved: saved.id) }
      }
    }
    let found = if let record = try await early { record } else { try await lookUp() }
    return try await context.inTurn(lanes.books) {
      try self.editLibrary(context) { editor in
        var book = found.book
        try edit(&book)
        if let id = try key.savedID(in: editor.library, found: found)
          ?? editor.library.id(matching: book.normalized)
        {
          return try editor.add(given, notes: notes, toSaved: id)
        }
        try editor.insert(sortNames: found.sortNames, of: book.authors)
        return try editor.add(book, notes: notes)
      }
    }
  }
}
