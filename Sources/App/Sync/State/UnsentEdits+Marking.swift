import Basics
import Database
import JSON
import Library
import Weather

/// What each kind of write leaves to be sent.
extension UnsentEdits {
  /// Call it last in a change, in its transaction.
  package static func markEdits(in journal: Journal) throws {
    guard journal.hasEdits, let unsent = try UnsentEdits(marking: journal.transaction) else {
      return
    }
    try unsent.markEdits(
      ofChange: journal.changeID(),
      Stamp(isByHand: journal.isByHand || journal.isUndo, time: journal.now))
  }

  package func mark(settings names: some Sequence<String>, at time: Instant) throws {
    try mark(.settings, names, Stamp(isByHand: true, time: time))
  }

  package func markPurged(_ purge: Purge, names: [AuxiliaryRow], at time: Instant) throws {
    let stamp = Stamp(isByHand: false, time: time)
    for (kind, uids) in [
      (RecordName.Kind.books, purge.books), (.notes, purge.notes), (.cities, purge.cities),
    ] {
      for uid in uids {
        try mark(RecordName(kind, uid), [Self.purged], stamp)
        try db.run("DELETE FROM sync_conflict WHERE uid = \(uid)")
      }
    }
    try mark(names, stamp)
  }

  /// For a library that has no commit in common with its remote. The history tells what was done by hand.
  func markEverything(settings: some Sequence<String>) throws {
    let unknown = Stamp(isByHand: false, time: .epoch)
    let library = Library(db)
    for (kind, table) in [(RecordName.Kind.books, Edit.Kind.book), (.notes, .note)] {
      try library.forEachUID(of: table) { try mark(RecordName(kind, $0), [Self.record], unknown) }
    }
    for uid in try CityStore(db).all().compactMap(\.uid) {
      try mark(RecordName(.cities, uid), [Self.record], unknown)
    }
    try mark(library.auxiliaryRows(of: nil), unknown)
    try mark(.settings, settings, unknown)
    for change in try History(db).changesByHand() {
      try markEdits(ofChange: change.id, Stamp(isByHand: true, time: change.at))
    }
  }

  private func markEdits(ofChange id: Int, _ stamp: Stamp) throws {
    let incidental = Stamp(isByHand: false, time: stamp.time)
    let library = Library(db)
    try History(db).forEachEdit(ofChange: id) { edit in
      let kind: RecordName.Kind
      switch edit.kind {
      case .auxiliary: return try mark(edit.auxiliaryRows(), stamp)
      case .tag:
        for uid in try edit.after.string.map(library.uids(tagged:)) ?? [] {
          try mark(RecordName(.books, uid), ["tags"], incidental)
        }
        return
      case .book: kind = .books
      case .note: kind = .notes
      case .city: kind = .cities
      }
      guard let uid = edit.uid else { return }
      let name = RecordName(kind, uid)
      let changed = (edit.after.members ?? []).map(\.key)
      guard edit.action != .update else { return try mark(name, changed, stamp) }
      try mark(name, changed, incidental)
      // Only a book's edit says whether it is a restore.
      let isNewBook = edit.action == .add && kind == .books && edit.before["reason"].isNull
      try mark(name, [isNewBook ? Self.record : Member.removed], stamp)
      guard edit.action == .add else { return }
      if kind == .notes { try mark(name, [Self.record, Member.book], incidental) }
      if kind == .cities { try mark(name, [Self.record, CityVersion.label], incidental) }
      // The notes that come with a book have no edits of their own.
      for note in kind == .books ? try library.noteUIDs(of: uid) : [] {
        try mark(RecordName(.notes, note), [Self.record], incidental)
      }
    }
  }

  private func mark(_ rows: [AuxiliaryRow], _ stamp: Stamp) throws {
    for row in rows { try RecordName(holding: row).map { try mark($0, [row.kind.member], stamp) } }
  }
}

/// The removed records that are erased for good.
package struct Purge: Sendable {
  package var books: [UID] = []
  package var notes: [UID] = []
  package var cities: [UID] = []

  package init() {}

  var isEmpty: Bool { books.isEmpty && notes.isEmpty && cities.isEmpty }
}
