import AlmanacCore
import Foundation

/// The file that a path led to at one moment. While it is held open, no other gets its number.
struct KnownFile {
  let path: String
  private let device: dev_t
  private let number: ino_t

  init?(_ path: String) {
    guard let status = Files.status(of: path) else { return nil }
    (self.path, device, number) = (path, status.st_dev, status.st_ino)
  }

  /// Whether the path still leads to it.
  var isInPlace: Bool {
    Files.status(of: path).map { $0.st_dev == device && $0.st_ino == number } ?? false
  }
}
