import Basics
import Database
import JSON

/// Where a library stands with its remote. It is in `almanac.db`, so it commits with the data and travels
/// with a backup.
package struct SyncState: Sendable, Equatable {
  package var remote: Remote
  /// Each named folder's path on this machine.
  package var folders: [String: String]
  /// Nil until the first commit is taken in or published.
  var library: UID?
  var generation = 1
  /// The last commit taken in. Without one, the next sync joins the remote.
  var base: String?
  /// The version of Almanac that took `base` in. Another may be able to read more of it.
  var reader = ""
  /// Set by a restore, until the user has said what is to become of the restored state.
  package var isPaused = false

  init(remote: Remote, folders: [String: String]) {
    self.remote = remote
    self.folders = folders
  }

  /// Nil while sync is off.
  package init?(in db: Connection) throws {
    let state = try db.first(
      "SELECT remote, folders, library, generation, base, reader, paused FROM sync_state"
    ) { row in
      let folders = (try? JSON(parsing: row.bytes(1)))?.members ?? []
      var state = SyncState(
        remote: Remote(stored: row.string(0)),
        folders: Dictionary(folders.map { ($0.key, $0.value.string ?? "") }) { $1 })
      state.library = UID(row.string(2))
      state.generation = row.int(3)
      // It becomes an argument of git's, and a backup may come from anywhere.
      state.base = row.optionalString(4).flatMap { $0.isCommitHash ? $0 : nil }
      state.reader = row.string(5)
      state.isPaused = row.bool(6)
      return state
    }
    guard let state else { return nil }
    self = state
  }

  func save(in db: Connection) throws {
    try db.run(
      """
      REPLACE INTO sync_state VALUES (1, \(remote.address), \(Schema.textMap.encode(folders).text),
        \(library?.text), \(generation), \(base), \(reader), \(isPaused),
        (SELECT synced_at FROM sync_state), ifnull((SELECT sequence FROM sync_state), 0))
      """)
  }

  static func delete(in db: Connection) throws {
    for table in ["state", "dirty", "pending", "conflict"] {
      try db.run("DELETE FROM sync_\(raw: table)")
    }
  }

  /// Pauses the sync of a restored library. The remote and the folders are those of the library that it
  /// replaces, if that had any.
  package static func pause(restored db: Connection, replacing former: Connection?) throws {
    let own = try SyncState(in: db)
    guard var state = try former.flatMap(SyncState.init(in:)) ?? own else { return }
    if let own, own.library == state.library, own.base != nil {
      state.generation = own.generation
      state.base = own.base
      state.reader = own.reader
    } else {
      state.base = nil
      try delete(in: db)
    }
    state.isPaused = true
    try state.save(in: db)
  }
}

/// A push whose outcome is not known. If it has landed, the edits that it holds are no longer ours to send,
/// and taking them for new would undo what another machine has done since.
struct PendingPush {
  let commit: String
  let parent: String?
  /// The highest sequence of the unsent edits that it holds.
  let sequence: Int

  static func all(in db: Connection) throws -> [PendingPush] {
    try db.all("SELECT hash, parent, sequence FROM sync_pending ORDER BY sequence") {
      PendingPush(commit: $0.string(0), parent: $0.optionalString(1), sequence: $0.int(2))
    }.filter(\.commit.isCommitHash)
  }

  func save(in db: Connection) throws {
    try db.run("REPLACE INTO sync_pending VALUES (\(commit), \(parent), \(sequence))")
  }

  static func deleteAll(in db: Connection) throws { try db.run("DELETE FROM sync_pending") }
}

extension String {
  fileprivate var isCommitHash: Bool { utf8.count == 40 && allSatisfy(\.isHexDigit) }
}
