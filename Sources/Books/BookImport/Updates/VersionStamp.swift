import Basics
import BookModel

/// How far a version of a record has come.
struct VersionStamp: Equatable {
  /// A note has none.
  var revision: Int?
  var time: Instant?

  /// Whether a version with this stamp can have been made from one with `other`.
  func mayFollow(_ other: VersionStamp) -> Bool {
    let areTimesKnown = time != nil && other.time != nil
    guard let revision, let former = other.revision else {
      return !areTimesKnown || time ?? .epoch >= other.time ?? .epoch
    }
    return revision > former || revision == former && (!areTimesKnown || time == other.time)
  }

  func isOlder(than other: VersionStamp) -> Bool {
    if let revision, let later = other.revision, revision > later { return false }
    guard let time, let later = other.time, time != later else {
      return revision ?? .max < other.revision ?? 0
    }
    return time < later
  }
}

protocol Stamped: DeclaredRecord {
  var stamp: VersionStamp { get }
}

extension Book: Stamped {
  var stamp: VersionStamp {
    VersionStamp(revision: revision == 0 ? nil : revision, time: updatedAt)
  }
}

extension Note: Stamped {
  var stamp: VersionStamp { VersionStamp(time: updatedAt) }
}
