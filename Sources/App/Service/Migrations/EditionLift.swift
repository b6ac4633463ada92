import Basics
import BookModel
import Database
import JSON

/// The part of the migration to format 3 that gives books their files and editions, and each page of a file its
/// file. Every earlier version in the history is converted as the book is, so that old changes still undo.
///
/// It names its own columns and members, so that later formats need not change it.
struct EditionLift {
  private static let oldNames = ["isbn", "fileUrl", "identifiers", "extra", "readings", "progress"]
  private static let newFields = Book.declarations.filter {
    (oldNames + ["files", "editions"]).contains($0.name)
  }

  let db: Connection

  func run() throws {
    var files: [UID: [JSON]] = [:]
    let columns: SQL = """
      json_object('isbn', isbn, 'fileUrl', file_url, 'identifiers', json(identifiers), 'extra', json(extra),
        'readings', json(readings), 'progress', json(progress))
      """
    // A book with none of these, and no history of any, stays as it is.
    let affected: SQL = """
      coalesce(file_url, readings, progress) IS NOT NULL OR instr(extra, '"fileUrl') OR instr(identifiers, '"isbn')
        OR uid IN (SELECT uid FROM edit WHERE before IS NOT NULL)
      """
    for id in try db.ints("SELECT id FROM book WHERE \(affected)") {
      guard let (uid, old) = try record("SELECT uid, \(columns) FROM book WHERE id = \(id)") else {
        continue
      }
      let new = try convertHistory(of: uid, id: id, from: old)
      func text(_ name: String) -> String? {
        new[name].isNull || new[name] == [] || new[name] == [:] ? nil : new[name].text
      }
      try db.run(
        """
        UPDATE book SET identifiers = \(text("identifiers")), extra = \(text("extra")), readings = \(text("readings")),
          progress = \(text("progress")), editions = \(text("editions")), files = \(text("files")) WHERE id = \(id)
        """)
      files[uid] = new["files"].array
    }
    for id in try db.ints("SELECT id FROM removed_book") {
      guard let (uid, old) = try record("SELECT uid, fields FROM removed_book WHERE id = \(id)")
      else { continue }
      let new = try convertHistory(of: uid, id: id, from: old)
      try db.run(
        "UPDATE removed_book SET fields = \(old.replacing(new.members ?? []).text) WHERE id = \(id)"
      )
      files[uid] = new["files"].array
    }
    try placeNotes(in: files)
  }

  /// What cannot be read is left for the request that meets it to report.
  private func record(_ select: SQL) throws -> (UID, JSON)? {
    let row = try db.first(select) { (uid: $0.uid(0), fields: try? JSON(parsing: $0.bytes(1))) }
    guard let uid = row?.uid, let fields = row?.fields else { return nil }
    return (uid, fields)
  }

  /// Returns the new fields of the book as it is now.
  private func convertHistory(of uid: UID, id: Int, from current: JSON) throws -> JSON {
    var old = current
    let now = try lifted(old, id: id)
    var after = now
    let edits = try db.all(
      "SELECT id, before, after FROM edit WHERE uid = \(uid) AND before IS NOT NULL ORDER BY id DESC"
    ) {
      (
        id: $0.int(0), before: try? JSON(parsing: $0.bytes(1)),
        after: try? JSON(parsing: $0.bytes(2))
      )
    }
    for edit in edits {
      guard let from = edit.before, let to = edit.after,
        Self.oldNames.contains(where: { to.member($0) != nil })
      else { continue }
      old = old.replacing(from.members ?? [])
      let before = try lifted(old, id: id)
      let changed = Self.newFields.map(\.name).filter { before[$0] != after[$0] }
      func converted(_ values: JSON, _ whole: JSON) -> String {
        let rest = (values.members ?? []).filter { !Self.oldNames.contains($0.key) }
        return JSON.object(changed.map { JSON.Member($0, whole[$0]) } + rest).text
      }
      try db.run(
        "UPDATE edit SET before = \(converted(from, before)), after = \(converted(to, after)) WHERE id = \(edit.id)"
      )
      after = before
    }
    return now
  }

  private func lifted(_ old: JSON, id: Int) throws -> JSON {
    var book = Book()
    for field in Self.newFields where !old[field.name].isNull {
      // A damaged value must not keep the whole library from opening.
      guard (try? field.restore(&book, old[field.name])) != nil else { return old }
    }
    let first = book.files.first?.uid
    book.liftFilesFromExtra()
    try book.liftEditionsFromIdentifiers {
      try db.int("SELECT 1 FROM book WHERE isbn = \($0.digits) AND id != \(id)") != nil
    }
    if book.progress?.filePage != nil { book.progress?.file = first }
    return .object(Self.newFields.map { JSON.Member($0.name, $0.encode(&book)) })
  }

  /// A page is in the file of the book that its note had when the page was last set, which a merge may have changed.
  private func placeNotes(in files: [UID: [JSON]]) throws {
    let notes = try db.all(
      """
      SELECT note.uid, book.uid, file_page FROM note JOIN book ON book.id = book_id
      WHERE file_page IS NOT NULL OR note.uid IN (SELECT uid FROM edit WHERE instr(before, '"filePage"'))
      UNION ALL SELECT uid, book_uid, json_extract(fields, '$.filePage') FROM removed_note
      """
    ) { (uid: $0.uid(0), book: $0.uid(1), hasPage: !$0.isNull(2)) }
    for note in notes {
      let edits = try db.all(
        "SELECT id, before, after FROM edit WHERE uid = \(note.uid) AND action = 'update' ORDER BY id"
      ) {
        (
          id: $0.int(0), before: (try? JSON(parsing: $0.bytes(1))) ?? [:],
          after: (try? JSON(parsing: $0.bytes(2))) ?? [:]
        )
      }
      let sincePage = edits.reversed().prefix { $0.after.member("filePage") == nil }
      let owners =
        sincePage.reversed().compactMap { $0.before["book"].string.flatMap(UID.init) }
        + [note.book].compactMap(\.self)
      guard let source = owners.compactMap({ files[$0]?.first }).first else { continue }
      // A book with two files of one name has given the second another uid.
      func uid(in book: UID?) -> JSON {
        (book.flatMap { files[$0] }?.first { $0["url"] == source["url"] } ?? source)["uid"]
      }
      if note.hasPage, let file = uid(in: note.book).string.flatMap(UID.init) {
        try db.run("UPDATE note SET file = \(file) WHERE uid = \(note.uid)")
        try db.run(
          "UPDATE removed_note SET fields = json_set(fields, '$.file', \(file.text)) WHERE uid = \(note.uid)"
        )
      }
      var (book, hasPage) = (note.book, note.hasPage)
      for edit in edits.reversed() {
        let after = hasPage ? uid(in: book) : .null
        book = edit.before["book"].string.flatMap(UID.init) ?? book
        hasPage = edit.after.member("filePage") == nil ? hasPage : !edit.before["filePage"].isNull
        let before = hasPage ? uid(in: book) : .null
        guard before != after else { continue }
        try db.run(
          """
          UPDATE edit SET before = \(edit.before.adding("file", before).text),
            after = \(edit.after.adding("file", after).text) WHERE id = \(edit.id)
          """)
      }
    }
  }
}

extension JSON {
  fileprivate func replacing(_ new: [Member]) -> JSON {
    .object((members ?? []).filter { old in !new.contains { $0.key == old.key } } + new)
  }
}
