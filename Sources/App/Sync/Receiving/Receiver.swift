import Basics
import BookModel
import Database
import JSON
import Library

/// Merges what has arrived into the library, as one change. Whatever then differs from the remote is left
/// marked as unsent.
final class Receiver {
  let editor: LibraryEditor
  let arrivals: Arrivals
  let unsent: UnsentEdits
  let folders: SharedFolders
  let host: any SyncHost
  let activity: Activity
  var report: SyncReport

  /// The records with unsent edits when the merge began.
  let edited: Set<RecordName>
  var renames = Renames()
  /// The books as they should be, whose rows have let go of their unique values for now.
  var displaced: [Int: Book] = [:]
  /// The tags whose spelling is decided, by their keys.
  var settledTags: Set<String> = []
  /// The books that each side has given a note since the base.
  var annotatedHere: Set<UID> = []
  var annotatedThere: Set<UID> = []
  var purge = Purge()

  var library: Library { editor.library }
  var incidental: Stamp { Stamp(isByHand: false, time: editor.now) }

  init(
    _ arrivals: Arrivals, editor: LibraryEditor, unsent: UnsentEdits, folders: SharedFolders,
    host: any SyncHost, activity: Activity, report: SyncReport
  ) throws {
    self.arrivals = arrivals
    self.editor = editor
    self.unsent = unsent
    self.folders = folders
    self.host = host
    self.activity = activity
    self.report = report
    edited = try unsent.names()
  }

  /// Books leave after the notes have been placed, since a new note keeps its book in the library.
  func run() throws {
    try receiveNames()
    try findAnnotatedBooks()
    let departures = try receiveBooks()
    try renameInUnpublishedBooks()
    let purgedWithBooks = try receiveNotes()
    try placeUnpublishedNotes()
    try activity.forEach(departures, "Removing books", receiveDeparture)
    try purgedWithBooks.forEach(followBook)
    try returnUniqueValues()
    try receiveCities()
    // A missing file never removes anything.
    for name in arrivals.changed ?? [] where !arrivals.remote.has(name) {
      try unsent.mark(name, [UnsentEdits.record], incidental)
    }
  }

  /// The records with unsent edits that the remote has no file of.
  func unpublished(_ kind: RecordName.Kind) -> [UID] {
    edited.filter { $0.kind == kind && arrivals.lacks($0) }.sorted().compactMap(\.uid)
  }

  /// Calls `body` with each of the remote's versions of one kind, which a second thread has read and prepared.
  func forEachArrival<Record, Prepared>(
    of kind: RecordName.Kind, _ message: String,
    preparing prepare: @escaping @Sendable (Version<Record>) -> Prepared,
    _ body: (RecordName, UID, Version<Record>, Prepared) throws -> Void
  ) throws {
    let names = arrivals.remote.names(of: kind)
    var done = 0
    try ReadAhead<(RecordName, Result<(Version<Record>, Prepared)?, any Error>)>.run {
      [arrivals] emit in
      for name in names {
        let read = Result { try arrivals.remoteVersion(name).map { ($0, prepare($0)) } }
        try emit((name, read), arrivals.remote.size(of: name))
      }
    } using: { name, read in
      try activity.checkCancellation()
      activity.report(message, done: done, total: names.count)
      done += 1
      try passingOverUnreadable(name) {
        guard let (version, prepared) = try read.get(), let uid = name.uid else { return }
        reportUnreadable(version.unreadable, in: name)
        try body(name, uid, version, prepared)
      }
    }
  }

  func passingOverUnreadable(_ name: RecordName, _ body: () throws -> Void) throws {
    do { try body() } catch let fault as UnreadableFile {
      report.addProblem(fault.reason, in: name)
    }
  }

  func reportUnreadable(_ reasons: [String: String], in name: RecordName) {
    guard arrivals.hasChanged(name) else { return }
    for (_, reason) in reasons.sorted(by: <) { report.addProblem(reason, in: name) }
  }

  func report(_ conflicts: [MergeConflict], in uid: UID?, titled title: String) throws {
    for conflict in conflicts {
      report.add(
        try SyncConflict(
          saving: RecordConflict(conflict, in: uid, titled: title), in: editor.transaction.db))
    }
  }

  func reportRevival(of uid: UID, titled title: String) throws {
    try report(
      [MergeConflict(field: Member.removed, kept: false, offered: true)], in: uid, titled: title)
  }

  /// Leaves unsent exactly those members in which `result` differs from the remote's version.
  func settle<Record>(
    _ name: RecordName, as result: Version<Record>, beside theirs: Version<Record>
  ) throws {
    let marked = try unsent.fields(of: name)
    var differing =
      theirs.isPurged ? [Member.removed] : result.members.names(differingFrom: theirs.members)
    if differing.remove(Member.mergedInto) != nil { differing.insert(Member.removed) }
    // A value that cannot be read is overwritten only if the user has set that field.
    differing.subtract(theirs.unreadable.keys)
    differing.formUnion(theirs.unreadable.keys.filter { marked[$0]?.isByHand == true })
    try settle(name, differing: differing, marked: marked)
  }

  func settle(_ name: RecordName, differing: Set<String>, marked: [String: Stamp]) throws {
    try unsent.unmark(name, marked.keys.filter { !differing.contains($0) })
    try unsent.mark(name, differing.filter { marked[$0] == nil }, incidental)
  }

  /// Makes a record's auxiliary rows those of `wanted`.
  func store(_ wanted: AuxiliarySet, in name: RecordName, ofNewBook bookID: Int? = nil) throws {
    let rows = bookID == nil ? try library.auxiliaryRows(in: name) : []
    for row in rows where !wanted.entries.contains(row.entry) { try editor.delete(row: row) }
    let missing = wanted.entries.subtracting(rows.map(\.entry)).sorted {
      $0.key != $1.key ? $0.key < $1.key : $0.value.lexicographicallyPrecedes($1.value)
    }
    for entry in missing {
      try editor.insert(
        row: AuxiliaryRow(entry.kind, key: entry.key, book: name.uid, value: entry.value),
        about: bookID)
    }
  }
}
