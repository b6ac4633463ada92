import Basics
import Foundation
import JSON

/// The points in the history at which the library was exported in full detail. An edited export can
/// only have begun as one of those versions.
///
/// It is a file with a line for each, so that an export needs no write lock. Without it an import only finds
/// more conflicts, so no failure here fails a request.
package struct ExportLog: Sendable {
  package struct Entry: Sendable {
    /// The last change before the export.
    package let change: Int
    package let time: Instant
  }

  private static let maxBytes = 1 << 20
  private let path: String

  package init(store: Store) { path = store.folder + "/almanac.exports" }

  package func entries() -> [Entry] {
    let skipped = max(0, (Files.size(of: path) ?? 0) - Self.maxBytes)
    let bytes = (try? Files.head(of: path, count: Self.maxBytes, skipping: skipped).bytes) ?? []
    return bytes.split(separator: .lineFeed).dropFirst(skipped > 0 ? 1 : 0).compactMap { line in
      let numbers = line.split(separator: .space).compactMap {
        Int(String(decoding: $0, as: UTF8.self))
      }
      return numbers.count == 2
        ? Entry(change: numbers[0], time: Instant(unixSeconds: numbers[1])) : nil
    }
  }

  package func noteExport(of db: Connection, at now: Instant) throws {
    let change = try db.int("SELECT seq FROM sqlite_sequence WHERE name = 'change'") ?? 0
    guard entries().last?.change != change else { return }
    let descriptor = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { return }
    defer { close(descriptor) }
    _ = Array("\(change) \(now.unixSeconds)\n".utf8).withUnsafeBytes {
      Files.write($0, to: descriptor)
    }
  }
}
