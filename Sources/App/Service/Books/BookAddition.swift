import Basics
import BookModel
import Catalogues
import Library
import Networking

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

/// An addition whose values have been checked. A class, since every request that waits would otherwise
/// hold room for a dozen copies of the book.
final class ValidAddition: Sendable {
  let request: BookAddition
  let given: Book
  private let notes: [Note]
  private let edit: @Sendable (inout Book) throws -> Void

  init(_ request: BookAddition) throws {
    var given = Book()
    try request.setFields(&given)
    // A whole Book comes from a library, so its values are not new ones.
    let stored = given.addedAt == nil ? Book() : given
    edit = { book in
      try request.setFields(&book)
      if let doi = request.doi { book.identifiers[Identifier.doi] = doi.name }
      try book.acceptValues(newSince: stored)
      book.updatedAt = nil
      book.revision = 0
    }
    try edit(&given)
    let file = given.normalized.defaultFile?.uid
    notes = try request.notes.map { note in
      var note = try note.validated()
      if note.filePage != nil, note.file == nil { note.file = file }
      return note
    }
    (self.request, self.given) = (request, given)
  }

  /// Whether it only names a book, and so has nothing to give to a saved one.
  var isBare: Bool {
    var bare = Book()
    bare.isbn = given.isbn
    bare.identifiers = given.identifiers
    return given == bare && notes.isEmpty
  }

  func lookupKey() throws -> LookupKey {
    guard let key = request.doi.map(LookupKey.doi) ?? given.isbn.map(LookupKey.isbn) else {
      throw Failure.invalidParameter("isbn", "Give an 'isbn' or a 'doi' to look up, or a 'title'.")
    }
    return key
  }

  func merge(into id: Int, with editor: LibraryEditor) throws -> AddedBook {
    try editor.add(given, notes: notes, toSaved: id)
  }

  /// Saves the given fields alone, or restores the removed book that has their uid.
  func save(with editor: LibraryEditor) throws -> AddedBook {
    if given.isbn == nil, !request.allowsDuplicate,
      let id = try request.doi.flatMap(editor.library.id(doi:))
    {
      return try merge(into: id, with: editor)
    }
    if let removed = try given.uid.flatMap(editor.library.removedBook(uid:)) {
      return AddedBook(created: try editor.restore(removed, adding: notes, edit))
    }
    guard !given.title.isEmpty else {
      throw Failure(
        .conflict, "Another program has just restored or purged that book. Look for it again.")
    }
    return try editor.add(given, notes: notes, allowingNamesake: request.allowsDuplicate)
  }

  /// Saves what a lookup found, under the given fields.
  func save(_ found: BookRecord, for key: LookupKey, with editor: LibraryEditor) throws -> AddedBook
  {
    var book = found.book
    try edit(&book)
    if let id = try key.savedID(in: editor.library, found: found)
      ?? editor.library.id(matching: book.normalized)
    {
      return try merge(into: id, with: editor)
    }
    try editor.insert(sortNames: found.sortNames, of: book.authors)
    return try editor.add(book, notes: notes)
  }
}
