import BookModel
import Database

extension Library {
  /// How many books and notes were removed by the changes up to `last`.
  package func countRemoved(through last: Int) throws -> (books: Int, notes: Int) {
    (
      try db.int("SELECT count(*) FROM removed_book WHERE change_id <= \(last)") ?? 0,
      try db.int("SELECT count(*) FROM removed_note WHERE change_id <= \(last)") ?? 0
    )
  }

  /// Deletes them for good, before the history of those changes goes.
  package func purgeRemoved(through last: Int) throws {
    try db.run("DELETE FROM removed_note WHERE change_id <= \(last)")
    let purged: SQL = "FROM removed_book WHERE change_id <= \(last)"
    try db.run("DELETE FROM fact WHERE book_uid IN (SELECT uid \(purged))")
    try db.run("DELETE FROM match_key WHERE removed AND book_id IN (SELECT id \(purged))")
    try db.run("DELETE \(purged)")
    try purgeNames()
    // FTS5 only notes that a row is deleted, and keeps its words until its segment is merged.
    for table in SearchIndex.tables {
      try db.run("INSERT INTO \(raw: table) (\(raw: table)) VALUES ('rebuild')")
    }
  }

  /// Deletes the sort names and renames that no book has any more, in the library or among the removed.
  private func purgeNames() throws {
    var people = Set(try db.ints("SELECT person_key FROM author"))
    var names = Set<String>()
    // Citations turn the names of editors and translators round too.
    try db.forEach(
      "SELECT DISTINCT json_extract(value, '$.name') FROM book, json_each(contributors)"
    ) {
      people.insert(PersonName($0.string(0)).personKey)
    }
    for id in try db.ints("SELECT id FROM removed_book") {
      let book = try removedBook(id: id).book
      people.formUnion(
        (book.authors + book.contributors.map(\.name)).map { PersonName($0).personKey })
      names.formUnion(NameKind.allCases.flatMap { $0.names(in: book) })
    }
    var unused = try all(SortName.self).filter { !people.contains($0.personKey) }.map(\.id)
    for rename in try all(Rename.self) where !names.contains(rename.newName) {
      if try !NameKind.allCases.contains(where: { try has($0, named: rename.newName) }) {
        unused.append(rename.id)
      }
    }
    for id in unused { try db.run("DELETE FROM fact WHERE id = \(id)") }
  }
}
