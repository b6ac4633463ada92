import Basics
import Foundation

/// An empty folder that this process has to itself until it ends.
///
/// Replies name the files in it, so its path is the first free one of a fixed series, and not random:
/// two replays in a row must give the same bytes.
final class ScratchFolder: Sendable {
  let path: String

  init(in temporaryFolder: String) throws {
    let parent = "\(temporaryFolder)/almanac-replay-\(geteuid())"
    try Files.createPrivateFolder(parent)
    var status = stat()
    guard lstat(parent, &status) == 0, status.st_mode & S_IFMT == S_IFDIR,
      status.st_uid == geteuid(), status.st_mode & 0o022 == 0
    else {
      throw Failure(
        .storage, "\(parent) is not a private folder of yours. Remove it, or give --data-dir.")
    }
    var number = 1
    // The descriptor stays open, and with it the lock, for the life of the process.
    while case let descriptor = open(
      "\(parent)/\(number).lock", O_RDWR | O_CREAT | O_CLOEXEC, 0o600),
      flock(descriptor, LOCK_EX | LOCK_NB) != 0
    {
      guard errno == EWOULDBLOCK else {
        throw Failure(.storage, "Cannot use \(parent) for the replay. Give --data-dir.")
      }
      close(descriptor)
      number += 1
    }
    path = "\(parent)/\(number)"
    remove()
  }

  /// What a killed process leaves is removed by the next that takes its place.
  func remove() { try? FileManager.default.removeItem(atPath: path) }
}
