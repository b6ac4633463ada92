import Basics
import BookModel
import Database

extension Library {
  /// The books and notes that were removed by the changes up to `last`.
  package func removed(through last: Int) throws -> (books: [UID], notes: [UID]) {
    func uids(in table: SQL) throws -> [UID] {
      try db.all("SELECT uid FROM \(table) WHERE change_id <= \(last)") { $0.uid(0) }
        .compactMap(\.self)
    }
    return try (uids(in: "removed_book"), uids(in: "removed_note"))
  }

  /// Deletes removed books and notes for good. Returns the sort names and renames that went with them.
  package func purge(books: [UID], notes: [UID]) throws -> [AuxiliaryRow] {
    for uid in notes { try db.run("DELETE FROM removed_note WHERE uid = \(uid)") }
    for uid in books {
      try db.run("DELETE FROM fact WHERE book_uid = \(uid)")
      try db.run("DELETE FROM removed_book WHERE uid = \(uid)")
    }
    try db.run(
      "DELETE FROM match_key WHERE removed AND book_id NOT IN (SELECT id FROM removed_book)")
    let names = try purgeNames()
    // FTS5 only notes that a row is deleted, and keeps its words until its segment is merged.
    for table in SearchIndex.tables {
      try db.run("INSERT INTO \(raw: table) (\(raw: table)) VALUES ('rebuild')")
    }
    return names
  }

  /// Deletes the sort names and renames that no book has any more, in the library or among the removed.
  private func purgeNames() throws -> [AuxiliaryRow] {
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
    var unused = try all(SortName.self).filter { !people.contains($0.personKey) }.map(\.row)
    for rename in try all(Rename.self) where !names.contains(rename.newName) {
      if try !NameKind.allCases.contains(where: { try has($0, named: rename.newName) }) {
        unused.append(rename.row)
      }
    }
    for row in unused { try db.run("DELETE FROM fact WHERE id = \(row.id)") }
    return unused
  }
}
