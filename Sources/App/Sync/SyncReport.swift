import Basics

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
  /// Its address without a password, after a set-up.
  package internal(set) var remote = ""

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
