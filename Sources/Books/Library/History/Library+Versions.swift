import Basics
import BookModel
import Database

/// A record as it was during a part of the history.
package struct PastVersion<Record: DeclaredRecord> {
  package let record: Record
  /// The changes after which it stood.
  package let changes: Range<Int>
  /// Whether this is how it joined the library.
  package let isFirst: Bool
}

extension Library {
  /// Oldest first, as far back as the history goes. Empty for a record that the history does not know.
  package func versions(of book: Book) throws -> [PastVersion<Book>] {
    try versions(of: book, edits: edits(of: book.uid)) { former, edit in
      former.revision = edit.revision ?? max(1, former.revision - 1)
    }
  }

  package func versions(of note: Note) throws -> [PastVersion<Note>] {
    var edits = try edits(of: note.uid)
    // A note that came with its book has no edit of its own.
    if edits.first?.action != .add, let uid = try book(ifSaved: note.bookID)?.uid,
      let first = try History(db).firstEdit(of: uid), first.action == .add
    {
      edits.insert(first, at: 0)
    }
    return try versions(of: note, edits: edits) { _, _ in }
  }

  private func edits(of uid: UID?) throws -> [Edit] {
    try uid.map { try History(db).edits(of: $0) } ?? []
  }

  private func versions<Record: DeclaredRecord>(
    of current: Record, edits: [Edit], stepBack: (inout Record, Edit) -> Void
  ) throws -> [PastVersion<Record>] {
    guard let first = edits.first else { return [] }
    var (record, end) = (current, Int.max)
    var versions: [PastVersion<Record>] = []
    for edit in edits.reversed()
    where edit.action == .update || edit.id != first.id && !edit.after.isNull {
      versions.append(
        PastVersion(record: record, changes: min(edit.change, end)..<end, isFirst: false))
      try Record.declarations.restore(edit.before, in: &record)
      if edit.action == .update { stepBack(&record, edit) }
      end = edit.change
    }
    let isFirst = first.action == .add
    versions.append(
      PastVersion(
        record: record, changes: min(isFirst ? first.change : 0, end)..<end, isFirst: isFirst))
    return versions.reversed()
  }

  /// The values that the user has set by hand, and those that the user has taken away, as far back as the
  /// history goes.
  package func handEdits(of book: Book) throws -> (set: Set<ValueHash>, unset: Set<ValueHash>) {
    var (set, unset) = (Set<ValueHash>(), Set<ValueHash>())
    let history = History(db)
    for edit in try edits(of: book.uid) where edit.action == .update {
      guard let isByHand = try history.isByHand(change: edit.change) else { continue }
      var (before, after) = (book, book)
      try Book.declarations.restore(edit.before, in: &before)
      try Book.declarations.restore(edit.after, in: &after)
      let (old, new) = (Set(before.valueHashes), Set(after.valueHashes))
      if isByHand {
        set.formUnion(new.subtracting(old))
        unset.formUnion(old.subtracting(new))
      } else {
        set.subtract(new.subtracting(old))
      }
    }
    return (set, unset)
  }
}
