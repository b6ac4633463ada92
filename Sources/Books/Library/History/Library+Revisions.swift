import Database

/// Keeps the revisions of a restored library from going back, so that an editor's `ifRevision` cannot
/// come to match a book that the editor has not seen.
extension Library {
  /// A book that has not changed since the backup keeps its revision.
  package func raiseRevisions(above former: Library) throws {
    let revisions: SQL = """
      SELECT id, revision FROM book
      UNION ALL SELECT id, ifnull(json_extract(fields, '$.revision'), 0) FROM removed_book
      """
    try former.db.forEach(revisions) { row in
      let id = row.int(0)
      let revision = row.int(1)
      try db.run(
        "UPDATE removed_book SET fields = json_set(fields, '$.revision', \(revision)) WHERE id = \(id) AND json_extract(fields, '$.revision') < \(revision)"
      )
      guard var book = try book(ifSaved: id), book.revision <= revision,
        try book != former.book(ifSaved: id)
      else { return }
      book.revision = revision
      try db.run("UPDATE book SET revision = \(book.nextRevision) WHERE id = \(id)")
    }
  }

  /// For when it is not known which books have changed since the backup.
  package func raiseRevisions(by count: Int) throws {
    guard count > 0 else { return }
    try db.run(
      "UPDATE book SET revision = revision + \(min(count, 1 << 30)) WHERE revision < \(1 << 52)")
  }
}
