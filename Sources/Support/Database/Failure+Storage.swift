import Basics

extension Failure {
  static let busy = Failure(
    .storage, "Another program has kept the library busy for 30 seconds. Try again when it ends.",
    retryable: true)

  /// A database that cannot be used, and that a restore would replace.
  package static func restorable(_ cause: String, path: String, otherwise: String? = nil) -> Failure
  {
    let remedy =
      "almanac restore lists the backups, and almanac restore FILE puts one in its place."
    return Failure(
      .storage, [cause, remedy, otherwise].compactMap(\.self).joined(separator: " "),
      facts: ["path": .string(path), "restorable": true])
  }

  /// Says what went wrong with the database at `path`, and what to do about it.
  package init(_ error: SQLiteError, database path: String) {
    let message: String
    switch error.cause {
    case .busy:
      self = .busy
      return
    case .interrupted:
      self = .cancelled
      return
    case .diskFull: message = "The disk holding \(path) is full. Free some space and try again."
    case .readOnly: message = "\(path) is read-only. Check the permissions of it and its folder."
    case .damaged:
      self = .restorable("\(path) is damaged (\(error)).", path: path)
      return
    case .notADatabase:
      self = .restorable("\(path) is not an Almanac database, or is damaged.", path: path)
      return
    case .inputOutput:
      message = "Cannot use \(path) (\(error)). Check its permissions and the free space."
    case .tooBig, .other: message = "\(path) could not be used (\(error)). It may be damaged."
    }
    self.init(.storage, message, facts: ["path": .string(path)])
  }
}
