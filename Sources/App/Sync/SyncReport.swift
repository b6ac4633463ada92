import Basics
import Database

/// What a sync did.
package struct SyncReport: Sendable {
  /// Records that were added, changed or removed.
  package struct Counts: Sendable, Equatable {
    package var books = 0
    package var notes = 0
    package var cities = 0
    package var settings = 0

    var records: Int { books + notes + cities }

    /// Such as "2 books and 1 note".
    func summary(since earlier: Counts) -> String {
      let parts = [
        (books - earlier.books, "book", "books"), (notes - earlier.notes, "note", "notes"),
        (cities - earlier.cities, "city", "cities"),
      ]
      return parts.filter { $0.0 > 0 }.map { $0.counting($1, plural: $2) }.listed(with: "and")
        .nonBlank ?? "imports' records"
    }

    mutating func add(_ count: Int = 1, to kind: RecordName.Kind) {
      switch kind {
      case .books: books += count
      case .notes: notes += count
      case .cities: cities += count
      case .settings: settings += count
      case .names, .imports: break
      }
    }
  }

  /// A file, or a value in one, that was passed over.
  package struct Problem: Sendable, Hashable {
    package let path: String
    package let message: String
  }

  package var received = Counts()
  package var sent = Counts()
  package private(set) var conflicts: [SyncConflict] = []
  package private(set) var conflictCount = 0
  package private(set) var problems: [Problem] = []
  /// The change in the history that holds what arrived.
  package var change: Int?
  /// The copy that was made before joining.
  package var backup: String?

  mutating func add(_ conflict: SyncConflict) {
    conflictCount += 1
    if conflicts.count < SyncConflict.maxListed { conflicts.append(conflict) }
  }

  mutating func addProblem(_ message: String, in name: RecordName) {
    guard problems.count < 100, case let problem = Problem(path: name.path, message: message),
      !problems.contains(problem)
    else { return }
    problems.append(problem)
  }
}

/// What can be said of a sync without asking the remote.
package struct SyncStatus: Sendable {
  /// Nil while sync is off.
  package let state: SyncState?
  package let syncedAt: Instant?
  package private(set) var unsent = SyncReport.Counts()
  package let conflicts: Page<SyncConflict>
  /// The folders that another machine has named, and this one has not.
  package let unplacedFolders: [String]

  package init(in db: Connection, dataFolder: String, conflicts window: Window) throws {
    state = try SyncState(in: db)
    syncedAt = try db.int("SELECT synced_at FROM sync_state WHERE synced_at IS NOT NULL").map(
      Instant.init(unixSeconds:))
    conflicts = try SyncConflict.page(in: db, window: window)
    let prefix = SharedFolders.unplaced(in: dataFolder)
    unplacedFolders = try db.all(
      """
      SELECT DISTINCT substr(rest, 1, instr(rest, '/') - 1) FROM (
        SELECT substr(url, length(\(prefix)) + 1) AS rest FROM book_file
        WHERE url >= \(prefix) AND url < \(prefix + "\u{10FFFF}")
      ) ORDER BY 1
      """
    ) { $0.string(0) }
    for kind in RecordName.Kind.allCases {
      unsent.add(try UnsentEdits(in: db).count(of: kind), to: kind)
    }
  }
}
