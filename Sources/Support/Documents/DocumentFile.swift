import Basics
import Foundation

/// What a file is known by, wherever it is and whatever it is called.
package struct DocumentFile: Sendable {
  /// Both formats end in a directory of their contents, so the two ends stand for the whole.
  private static let sampleLength = 16 << 10

  package let path: String
  /// The same for every copy.
  package let fingerprint: String
  /// Unlike `fingerprint`, changes whenever the file is written. The key of what is cached.
  package let version: String

  package init(path: String) throws {
    let (head, size) = try Files.head(of: path, count: Self.sampleLength)
    let tail = try Files.head(of: path, count: Self.sampleLength, skipping: size - head.count).bytes
    var hash = StableHash(String(size))
    for byte in head + tail { hash.add(byte: byte) }
    self.path = path
    fingerprint = String(UInt(bitPattern: hash.value), radix: 16)
    version = "\(fingerprint) \(Files.status(of: path)?.modificationStamp ?? 0)"
  }

  package func open(_ activity: Activity) throws -> any Document {
    try DocumentFormat.open(path, activity: activity)
  }
}
