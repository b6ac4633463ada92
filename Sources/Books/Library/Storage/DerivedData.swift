import Basics
import BookModel
import Database

/// All that the database holds only for speed: sort keys, match keys, totals and the search indexes.
package enum DerivedData {
  /// Makes it all anew from the books and notes, with today's rules. No field changes.
  package static func rebuild(in db: Connection) throws {
    let library = Library(db)
    try db.withLargeCache {
      for name in try db.all("SELECT name FROM author ORDER BY id", { $0.string(0) }) {
        guard let implied = SortName(impliedBy: name),
          try library.all(SortName.self, key: implied.personKey).isEmpty
        else { continue }
        try Library(db).insertUnrecorded(implied)
      }
      try rebuildTags(in: db)
      var index = SearchIndex(db: db)
      try index.clear()
      try db.execute(script: "DELETE FROM match_key; DELETE FROM book_file")
      try rebuildSortKeys(rules: SortRules(readingFrom: db), in: db, activity: Activity()) { book in
        try index.add(SearchIndex.Entry(of: book), of: book.id)
        try MatchKeys(of: book).save(for: book.id, in: db)
        try library.setFiles(of: book.id, from: [], to: book.files)
      }
      for id in try db.ints("SELECT id FROM removed_book") {
        try MatchKeys(ofRemoved: library.removedBook(id: id).book).save(for: id, in: db)
      }
      try db.forEach("\(raw: Note.table.select) ORDER BY id") {
        try index.add(Note.table.record(from: $0))
      }
      try index.flush()
      try db.run(
        """
        UPDATE book_count SET (books, favorites, untagged) = (
          SELECT count(*), count(*) FILTER (WHERE favorite), count(*) FILTER (WHERE NOT tagged) FROM book)
        """)
    }
  }

  static func rebuildSortKeys(
    rules: SortRules, in db: Connection, activity: Activity,
    visit: (Book) throws -> Void = { _ in }
  ) throws {
    let library = Library(db)
    try rules.save(in: db)
    for id in try db.ints("SELECT id FROM author") {
      try rebuildAuthor(id: id, rules: rules, in: library)
    }
    let update = Book.table.update(of: FieldSet(), derived: DerivedColumn.all.map(\.name))
    try activity.forEach(db.ints("SELECT id FROM book ORDER BY id"), "Sorting") { id in
      var book = try library.book(id: id)
      let authorKey = try db.first(
        """
        SELECT coalesce(collated_key, sort_key) FROM book_author CROSS JOIN author ON id = author_id
        WHERE book_id = \(id) ORDER BY position
        """
      ) { $0.string(0) }
      let derived = DerivedColumn.values(of: &book, .init(rules: rules, authorKey: authorKey))
      try update.run(on: &book, id: id, derived: derived, in: db)
      try visit(book)
    }
  }

  static func rebuildAuthor(id: Int, rules: SortRules, in library: Library) throws {
    guard
      let spelling = try library.db.first(
        "SELECT name FROM author WHERE id = \(id)", { $0.string(0) })
    else { return }
    let author = try Author(spelling, in: library)
    try library.db.run(
      """
      UPDATE author SET sort_key = \(SortKey.author(author.name)), person_key = \(author.personKey),
        collated_key = \(rules.collatedKey(for: author.name))
      WHERE id = \(id)
      """)
  }

  /// Tags that now share a key become one.
  private static func rebuildTags(in db: Connection) throws {
    let tags = try db.all("SELECT id, name, lowercase_name FROM tag") {
      ($0.int(0), $0.string(1), $0.string(2))
    }
    for (id, name, key) in tags where Book.tagKey(name) != key {
      guard let twin = try db.int("SELECT id FROM tag WHERE lowercase_name = \(Book.tagKey(name))")
      else {
        try db.run("UPDATE tag SET lowercase_name = \(Book.tagKey(name)) WHERE id = \(id)")
        continue
      }
      try db.run(
        "DELETE FROM book_tag WHERE tag_id = \(id) AND book_id IN (SELECT book_id FROM book_tag WHERE tag_id = \(twin))"
      )
      try db.run("UPDATE book_tag SET tag_id = \(twin) WHERE tag_id = \(id)")
      try db.run("DELETE FROM tag WHERE id = \(id)")
      try copySpelling(ofTag: name, in: db)
    }
  }

  /// Writes the tags into the row of each book that has this one, as the table of tags spells them.
  static func copySpelling(ofTag name: String, in db: Connection) throws {
    try db.run(
      """
      UPDATE book SET tags = (SELECT group_concat(name, char(31))
        FROM book_tag CROSS JOIN tag ON tag.id = tag_id WHERE book_id = book.id)
      WHERE id IN (\(Library(db).selection(of: .tag, named: name)))
      """)
  }
}
