import Basics
import Foundation
import JSON

/// A file that the user asked for. It is checked before any work is done, and appears when whole.
package struct Destination {
  package let file: AtomicFile
  /// With links followed, so that one to a shared bibliography stays a link.
  let path: String
  private let overwrite: Bool
  private let note: WorkNote

  /// A backup may replace only another backup, and nothing else may replace a database.
  package init(path given: String, overwrite: Bool, store: Store, isBackup: Bool = false) throws {
    try store.refuseOwnFile(given, parameter: "path")
    let existing = Files.status(of: given)
    guard existing.map({ $0.st_mode & S_IFMT == S_IFREG }) ?? !given.hasSuffix("/") else {
      throw Failure(
        .badFile, "Cannot write to \(given.excerpt): it is not a regular file. Name a file.",
        facts: ["path": JSON(given).excerpt])
    }
    guard overwrite || existing == nil else { throw AtomicFile.exists(given) }
    path = Files.resolved(given) ?? given
    self.overwrite = overwrite
    try Store.refuseOtherDatabase(path, unlessBackup: isBackup)
    note = WorkNote(writingIn: Files.folder(of: path), dataFolder: store.folder)
    file = try AtomicFile(in: Files.folder(of: path))
    if let existing { chmod(file.temporaryPath, existing.st_mode & 0o777 | 0o600) }
  }

  /// Returns its size.
  @discardableResult
  package func publish() throws -> Int { try file.publish(as: path, overwrite: overwrite) }
}
