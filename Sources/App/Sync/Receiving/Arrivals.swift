/// The files that a sync has to take in, read out of git before its transaction begins.
struct Arrivals: Sendable {
  /// The remote's files of the records that have changed on either side.
  var remote = RecordFiles()
  /// The records that differ between the base and the remote. Nil when there is no base to compare with.
  var changed: Set<RecordName>?
  /// The base's files of those records.
  var base = RecordFiles()
  /// The records whose files were looked for. Nil for all.
  var asked: Set<RecordName>?

  /// Nil also for a file that cannot be read, which was then never taken in.
  func baseFile(_ name: RecordName) -> RecordFile? {
    changed.flatMap { try? ($0.contains(name) ? base : remote).file(name) }
  }

  func baseVersion<Record>(_ name: RecordName) -> Version<Record>? {
    baseFile(name).flatMap { try? Version($0, named: name) }
  }

  func remoteVersion<Record>(_ name: RecordName) throws -> Version<Record>? {
    try remote.file(name).map { try Version($0, named: name) }
  }

  /// False for a record that was first edited after the files were read, of which that is not known.
  func lacks(_ name: RecordName) -> Bool { !remote.has(name) && asked?.contains(name) ?? true }

  func hasChanged(_ name: RecordName) -> Bool { changed?.contains(name) ?? true }

  /// Whether the remote has gained this record since the base.
  func isNew(_ name: RecordName) -> Bool { hasChanged(name) && !base.has(name) }
}
