import Foundation

@testable import Basics
@testable import BookFormats
@testable import BookImport
@testable import Database
@testable import JSON
@testable import Library
@testable import Service

/// The setting, as a client or another machine gives it. Each of its searches is then run.
func fuzzSavedSearches(_ bytes: [UInt8]) throws {
  let schema = SavedSearches.schema
  let searches = try schema.decode(JSON(parsing: bytes))
  require(
    (try? schema.decode(schema.encode(searches))) == searches, "What is saved reads back the same")
  try fuzzedService.store.database.read { db in
    let library = Library(db)
    for name in searches.names {
      do { _ = try library.ids(searches.filter(named: name, in: library)) } catch {
        let failure = Failure(error)
        require(
          ![.internalError, .storage].contains(failure.kind), "It can be run: \(failure.message)")
      }
    }
  }
}

/// The bytes stand for each file beside the database, and for the start of the database itself.
func fuzzDataFolder(_ bytes: [UInt8]) throws {
  let store = Store(folder: FileManager.default.currentDirectoryPath, migrator: .almanac)
  for name in [FolderState.fileName, "almanac.exports", "log"] {
    try Data(bytes).write(to: URL(fileURLWithPath: "\(store.folder)/\(name)"))
  }
  _ = (FileHeader(bytes)?.isAlmanacs, ExportLog(store: store).entries())
  try fuzzedService.store.database.read { db in
    _ = CommitChain.verdict(onLogAt: store.folder + "/log", beside: db, currentVersion: .max)
  }
  let counters = FolderState(in: store.folder).counters
  require(Counters(counters.json).json == counters.json, "The counters read back the same")
}

/// What is remembered of an imported file, which other machines send too. Each half is one version.
func fuzzImportMemory(_ bytes: [UInt8]) {
  let outlines = [bytes.prefix(bytes.count / 2), bytes.suffix(bytes.count / 2)].map {
    ImportedFile(AuxiliaryRow(.importedFile, key: 0, value: Array($0))).outline
  }
  for (one, other) in zip(outlines, outlines.reversed()) {
    let held = Set(one.sample.map(\.main))
    _ = one.isLaterVersion(of: other, holding: held, ignoringAge: bytes.count % 2 == 0)
    _ = one.bytes
  }
  let columns = RememberedColumns(AuxiliaryRow(.columns, key: 0, value: bytes))
  require(RememberedColumns(columns.row) == columns, "The columns read back the same")
}
