import Basics

/// The start of a database's file, whatever its log may say: https://sqlite.org/fileformat2.html
package struct FileHeader {
  static let size = 100

  /// True of a database in use, and false of a backup.
  let usesLog: Bool
  let schemaCookie: UInt32
  let userVersion: UInt32
  let applicationID: UInt32

  /// Nil unless `bytes` begin a database.
  package init?(_ bytes: [UInt8]) {
    guard bytes.starts(with: "SQLite format 3\0".utf8) else { return nil }
    usesLog = bytes.dropFirst(18).first == 2
    schemaCookie = bytes.bigEndian(at: 40)
    userVersion = bytes.bigEndian(at: 60)
    applicationID = bytes.bigEndian(at: 68)
  }

  /// Never for a database that this process has open, whose locks closing the file would drop.
  init?(ofFileAt path: String) {
    self.init((try? Files.head(of: path, count: Self.size).bytes) ?? [])
  }

  package var isAlmanacs: Bool { applicationID == Migrator.applicationID }
}

extension [UInt8] {
  func bigEndian(at offset: Int) -> UInt32 {
    dropFirst(offset).prefix(4).reduce(0) { $0 << 8 | UInt32($1) }
  }
}
