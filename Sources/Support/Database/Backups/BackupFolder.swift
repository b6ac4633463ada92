import Basics
import Foundation

/// `backups/` in the data folder.
package struct BackupFolder: Sendable {
  package enum Kind: String, Sendable, CaseIterable {
    case daily, beforeRestore, beforeSync
    /// The files, as they were, of a database that a restore found unusable.
    case setAside

    var prefix: String {
      switch self {
      case .daily: "almanac-"
      case .beforeRestore: "before-restore-"
      case .beforeSync: "before-sync-"
      case .setAside: "set-aside-"
      }
    }
  }

  package struct Entry: Sendable {
    package let path: String
    package let kind: Kind
    package let day: CalendarDay
    package let bytes: Int
    fileprivate let modified: Int
  }

  static let name = "backups"
  package let path: String

  init(in dataFolder: String) { path = "\(dataFolder)/\(Self.name)" }

  /// The databases that Almanac has put here, newest first.
  package func all() -> [Entry] {
    Files.names(in: path).compactMap { name -> Entry? in
      guard name.hasSuffix(".db"),
        let kind = Kind.allCases.first(where: { name.hasPrefix($0.prefix) }),
        let day = Instant(iso8601: String(name.dropFirst(kind.prefix.count).prefix(10)))?.day,
        kind != .daily || name == Self.name(of: kind, on: day),
        let status = Files.status(of: "\(path)/\(name)")
      else { return nil }
      return Entry(
        path: "\(path)/\(name)", kind: kind, day: day, bytes: Int(status.st_size),
        modified: status.modificationStamp)
    }.sorted { ($0.day, $0.modified, $0.path) > ($1.day, $1.modified, $1.path) }
  }

  /// Every file here that may hold the library's text: the entries, their logs, and backups that were
  /// given other names.
  package func copies() -> [String] {
    Files.names(in: path).filter { name in
      name.hasPrefix(Kind.setAside.prefix)
        || FileHeader(ofFileAt: "\(path)/\(name)")?.isAlmanacs == true
    }.map { "\(path)/\($0)" }
  }

  package func dailyPath(on day: CalendarDay) -> String {
    "\(path)/\(Self.name(of: .daily, on: day))"
  }

  /// A name that no file here begins with.
  package func freeName(for kind: Kind, on day: CalendarDay) -> String {
    let taken = Set(
      Files.names(in: path).compactMap { name in
        name.range(of: ".db").map { String(name[..<$0.upperBound]) }
      })
    var number = 1
    while taken.contains(Self.name(of: kind, on: day, number: number)) { number += 1 }
    return Self.name(of: kind, on: day, number: number)
  }

  private static func name(of kind: Kind, on day: CalendarDay, number: Int = 1) -> String {
    "\(kind.prefix)\(day.iso8601)\(number > 1 ? "-\(number)" : "").db"
  }
}
