import Basics
import BookModel
import Database
import Library

/// Turning sync on and off, and erasing the remote's history.
extension Synchronizer {
  /// Publishes the library to an empty remote, and joins one that has a library. For the remote that the
  /// library already syncs with, it only changes the address and the folders. Nil `folders` stay as they are.
  package func setUp(
    _ address: Remote?, folders given: [String: String]?, afterRestore choice: RestoreChoice?
  ) throws {
    let former = try read(SyncState.init(in:))
    guard let remote = address ?? former?.remote else { throw Failure.syncIsOff }
    try remote.refuseIfCopiedByAnotherProgram()
    report.remote = remote.label
    var state = former ?? SyncState(remote: remote, folders: [:])
    state.remote = remote
    state.folders =
      try given.map { try SharedFolders.validating($0, known: state.folders) } ?? state.folders
    let tip = try repairingRepository { try fetchTip(of: remote) }
    if let tip {
      guard state.library ?? tip.manifest.library == tip.manifest.library else {
        throw Failure.remoteIsForeign(remote)
      }
      guard !state.isPaused || choice != nil else { throw Failure.syncIsPaused }
    }
    if try tip.map({ try continues(state, at: $0) }) != true { state.base = nil }
    if tip != nil, state.base == nil, !isDryRun { report.backup = try backUp() }

    try write { transaction in
      if state.base == nil { try PendingPush.deleteAll(in: transaction.db) }
      try state.save(in: transaction.db)
      if state.folders != former?.folders ?? [:] {
        try relink(in: transaction, from: former?.folders ?? [:], to: state)
      }
    }
    do {
      try sync(afterRestore: choice ?? (tip == nil ? .publish : nil))
    } catch {
      // A remote that has taken nothing and given nothing does not become the library's.
      try? write(isCancellable: false) { transaction in
        guard try SyncState(in: transaction.db)?.base == nil else { return }
        guard var former else { return try SyncState.delete(in: transaction.db) }
        former.folders = state.folders
        try PendingPush.deleteAll(in: transaction.db)
        try former.save(in: transaction.db)
      }
      throw error
    }
  }

  private func backUp() throws -> String {
    let backups = host.store.backups
    try Files.createPrivateFolder(backups.path)
    let path = "\(backups.path)/\(backups.freeName(for: .beforeSync, on: host.clock.now.localDay))"
    let destination = try Destination(
      path: path, overwrite: false, store: host.store, isBackup: true)
    _ = try Backup.write(host.store.database, to: destination, activity: activity)
    return path
  }

  /// Links follow a folder that has moved, and those that are now under a named folder are sent.
  private func relink(
    in transaction: Transaction, from named: [String: String], to state: SyncState
  ) throws {
    let (former, current) = (
      SharedFolders(named, dataFolder: host.store.folder), folders(of: state)
    )
    _ = try edit(in: transaction) { editor, unsent in
      try activity.forEach(editor.library.idsWithLinks(), "Finding files") { id in
        let old = try editor.library.book(id: id)
        let new = current.relinking(old, from: former)
        guard let uid = old.uid else { return }
        if try new != old && editor.put(StoredBook(new), as: uid) {
          editor.journal.summary = "Followed the folders of sync to their new places"
        }
        let gained = FieldSet(
          from: former.shared(old, otherwise: .blank), to: current.shared(new, otherwise: .blank))
        try unsent.mark(
          RecordName(.books, uid), gained.fields.map(\.name),
          Stamp(isByHand: false, time: editor.now))
      }
    }
  }

  /// Leaves the remote as it is. Returns whether sync was on.
  package static func stop(for host: any SyncHost, activity: Activity) throws -> Bool {
    let wasOn = try host.store.database.write(activity) { transaction in
      guard try SyncState(in: transaction.db) != nil else { return false }
      try SyncState.delete(in: transaction.db)
      return true
    }
    try deleteRepository(in: host.cacheFolder)
    return wasOn
  }

  /// This machine's copy of the remote's history. The next sync fetches it again.
  package static func deleteRepository(in cacheFolder: String) throws {
    try Repository.delete(in: cacheFolder)
  }

  /// Syncs, and then replaces the remote's history with one commit. Returns whether the old objects are gone
  /// too, which only a repository on this machine can be made to do.
  package func eraseHistory() throws -> Bool {
    try sync(afterRestore: nil)
    var state = try read(Self.requireState)
    guard let base = state.base, var manifest = try repository.manifest(at: base) else {
      throw Failure.syncWasInterrupted
    }
    manifest.generation += 1
    var builder = try CommitBuilder(
      in: repository, parent: nil, message: "Erase the history", at: host.clock.now)
    try builder.copyFiles(of: base)
    try builder.write(manifest.text, to: Manifest.path)
    let commit = try builder.commit()
    do {
      try repository.push(commit, to: state.remote, replacing: base)
      try write(&state, isCancellable: false) { _, state in
        state.base = commit
        state.generation = manifest.generation
      }
      try repository.prune(keeping: commit)
      guard let path = state.remote.path else { return false }
      let folder =
        Files.isFolder(path + "/.git")
        ? path + "/.git" : Files.isFolder(path) ? path : path + ".git"
      let remote = Git(
        folder: folder, configuration: repository.git.configuration, activity: activity)
      try remote.run(["reflog", "expire", "--expire=now", "--all"])
      try remote.run(["gc", "--quiet", "--prune=now"])
      return true
    } catch let fault as Git.Fault {
      throw Failure(fault, "erase the history of", state.remote)
    }
  }

  /// Asks the remote, and creates nothing. Throws what is wrong.
  package static func check(_ state: SyncState, _ configuration: Git.Configuration) throws {
    do {
      let git = Git(folder: "/dev/null", configuration: configuration, activity: Activity())
      guard try Repository.branches(of: state.remote, with: git).main != nil else {
        throw Failure.remoteIsEmpty(state.remote)
      }
    } catch let fault as Git.Fault {
      throw Failure(fault, "read", state.remote)
    }
    guard !state.isPaused else { throw Failure.syncIsPaused }
  }
}
