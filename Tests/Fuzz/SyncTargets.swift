import Foundation

@testable import Basics
@testable import BookModel
@testable import Database
@testable import Library
@testable import Service
@testable import Sync

/// Files with a zero byte between them, each after a byte that chooses its record. They arrive in a library,
/// change places and arrive again, and then whatever is unsent is written. Nothing is committed.
func fuzzSyncRecords(_ bytes: [UInt8]) throws {
  struct RollBack: Error {}
  let parts = bytes.split(separator: 0).prefix(8)
  let folders = SharedFolders(["books": "/books"], dataFolder: "/data")
  let uids = (0..<3).map { UID(time: .epoch, id: 0, entropy: $0) }
  let names =
    [RecordName.Kind.books, .notes, .cities].flatMap { kind in uids.map { RecordName(kind, $0) } }
    + [
      .settings, RecordName(kind: .names, key: 1.hexDigits),
      RecordName(kind: .imports, key: 1.hexDigits),
    ]

  func files(_ parts: some Sequence<ArraySlice<UInt8>>) throws -> RecordFiles {
    let spool = try Spool(in: fuzzedService.cacheFolder)
    var places: [RecordName: RecordFiles.Place] = [:]
    for part in parts {
      places[names[Int(part.first ?? 0) % names.count]] = .bytes(
        spool.count..<spool.count + part.count - 1)
      try spool.append(part.dropFirst())
    }
    try spool.flush()
    return RecordFiles(places: places, in: spool)
  }

  let (first, second) = try (files(parts.reversed()), files(parts))
  do {
    try fuzzedService.store.database.write(Activity()) { transaction in
      try SyncState(remote: Remote(stored: "/remote"), folders: [:]).save(in: transaction.db)
      guard let unsent = try UnsentEdits(marking: transaction) else { return }
      for arrivals in [Arrivals(remote: first), Arrivals(remote: second)] {
        try unsent.markEverything(settings: [])
        _ = try Journal.recording("sync", at: .epoch, in: transaction) { journal in
          journal.summary = "Received"
          try LibraryEditor.edit(in: journal) { editor in
            let receiver = try Receiver(
              arrivals, editor: editor, unsent: unsent, folders: folders, host: fuzzedService,
              activity: Activity(), report: SyncReport())
            try receiver.receiveSettings(keepsOurs: false)
            try receiver.run()
          }
        }
      }
      for link in try Library(transaction.db).fileLinksInUse().compactMap(BookLinks.localPath) {
        let isInside = link.hasPrefix("/books/") || link.hasPrefix("/data/folders/")
        require(isInside && !link.contains("/../"), "A link stays inside a named folder")
      }
      let sender = Sender(db: transaction.db, remote: second, folders: folders, settings: [:])
      for name in try unsent.names() {
        guard let text = try? sender.patch(name)?.text else { continue }
        require((try? RecordFile(bytes: Array(text.utf8))) != nil, "What is sent can be read")
      }
      throw RollBack()
    }
  } catch is RollBack {
  } catch {
    require(false, "No file stops a sync: \(Failure(error).message)")
  }
}

/// The bytes stand for the manifest, a file's path, a path in a named folder and a remote's address. Git is not run.
func fuzzSyncNames(_ bytes: [UInt8]) {
  let text = bytes.text
  if let manifest = Manifest(text) {
    let again = Manifest(manifest.text)
    require(
      again?.library == manifest.library && again?.generation == manifest.generation
        && again?.minReader == manifest.minReader, "A manifest reads back the same")
  }
  if let name = RecordName(path: text) {
    require(RecordName(path: name.path) == name, "A record has one path")
  }
  if let link = SharedLink.link(folder: "books", path: text) {
    require(SharedLink.parts(of: link)?.folder == "books", "A link stays in its folder")
  }
  _ = (SharedLink.isPublic(text), SharedLink.isPrivate(text))
  if let remote = try? Remote(text) {
    require(!remote.address.hasPrefix("-"), "No address passes for an option of git's")
    _ = (remote.label, remote.path)
  }
}
