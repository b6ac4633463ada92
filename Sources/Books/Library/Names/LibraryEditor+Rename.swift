import Basics
import BookModel
import Database
import JSON

extension NameKind {
  /// The same for every spelling of a name.
  package func renameKey(for name: String) -> Int {
    switch self {
    case .tag: StableHash(rawValue, Book.tagKey(name)).value
    case .author: PersonName(name).personKey
    case .series: StableHash(rawValue, Book.seriesKey(name)).value
    }
  }
}

extension Library {
  /// What a file's tag, author or series is called now. A name that is in use again stays.
  package func currentName(of kind: NameKind, _ name: String) throws -> String {
    var name = name
    for _ in 0..<10 {
      guard let new = try all(Rename.self, key: kind.renameKey(for: name)).first?.newName,
        new != name
      else { break }
      if kind.renameKey(for: new) == kind.renameKey(for: name) { return new }
      if try has(kind, named: name) { break }
      name = new
    }
    return name
  }

  package func hasRenames() throws -> Bool {
    try db.int("SELECT 1 FROM fact WHERE kind = 'renamed'") != nil
  }
}

extension LibraryEditor {
  /// Renames `name` in every book, and returns the number of books. Renaming to a name that is in
  /// use merges the two names. `sortName` is for an author.
  package func rename(
    _ kind: NameKind, _ name: String, to newName: String, sortName: String? = nil,
    activity: Activity
  ) throws -> Int {
    let ids = try db.distinctInts(library.selection(of: kind, named: name))
    guard !ids.isEmpty else {
      throw Failure(
        .notFound, "No book has the \(kind.rawValue) \"\(name.excerpt)\".",
        facts: ["param": "name", "value": JSON(name).excerpt])
    }
    let newName = kind == .series ? newName : newName.singleSpaced
    if kind == .tag, Book.tagKey(name) == Book.tagKey(newName) {
      try respell(tag: name, as: newName, in: ids)
    } else {
      try replace(kind, name, with: newName, in: ids, activity: activity)
    }
    if let sortName { try set(sortName: sortName.singleSpaced, of: newName) }
    if journal.hasEdits {
      journal.summary =
        "Renamed the \(kind.rawValue) \"\(name.excerpt)\" to \"\(newName.excerpt)\" in \(ids.count.counting("book"))"
    }
    // Renaming one tag is no edit of a book's other tags, which a later import may still take off.
    journal.isByHand = false
    return ids.count
  }

  private func replace(
    _ kind: NameKind, _ name: String, with newName: String, in ids: [Int], activity: Activity
  ) throws {
    // Found before any book changes, as the new name may teach another family name.
    let spellings =
      kind == .author
      ? try db.all("SELECT name FROM author WHERE sort_key = \(try library.authorKey(for: name))") {
        $0.string(0)
      }
      : [name.cleaned]
    let keys = Set(spellings.map(kind.renameKey))
    try update(ids: ids, activity: activity) { book in
      kind.replaceNames(in: &book) { keys.contains(kind.renameKey(for: $0)) ? newName : $0 }
    }
    guard journal.hasEdits else { return }
    for stale in try library.all(Rename.self, key: kind.renameKey(for: newName)) {
      try delete(stale)
    }
    for key in keys.sorted() {
      let id = try library.all(Rename.self, key: key).first?.id ?? 0
      try insert(Rename(id: id, oldKey: key, newName: newName))
    }
  }

  /// A tag has one spelling for all its books, so respelling it is an edit of its own.
  private func respell(tag: String, as new: String, in ids: [Int]) throws {
    let old = try library.spelling(ofTag: tag)
    guard old != new else { return }
    try respell(tag: old, as: new)
    for id in ids {
      var book = try library.book(id: id)
      var before = book
      before.tags = book.tags.map { $0 == new ? old : $0 }
      book.updatedAt = now
      try replace(before, with: book)
    }
  }

  package func respell(tag old: String, as new: String) throws {
    try db.run("UPDATE tag SET name = \(new) WHERE lowercase_name = \(Book.tagKey(old))")
    try DerivedData.copySpelling(ofTag: old, in: db)
    names = NameCache()
    try journal.record(Edit(.update, .tag, before: .string(old), after: .string(new)))
    transaction.touch(.books, id: nil)
  }

  func revert(spelling edit: Edit) throws {
    guard let old = edit.before.string, let new = edit.after.string else {
      throw Failure.damagedHistory
    }
    if try library.spelling(ofTag: new) == new { try respell(tag: new, as: old) }
  }
}
