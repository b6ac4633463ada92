import Basics
import BookModel
import Database
import Foundation
import Library

/// One sync, from start to end. It blocks. The library is locked only in short transactions, and never while
/// git runs, so a kill at any point repeats work and loses nothing.
package final class Synchronizer {
  private static let maxRounds = 5

  /// The remote's `main`.
  struct Tip {
    let commit: String
    let manifest: Manifest
  }

  let host: any SyncHost
  let activity: Activity
  let repository: Repository
  /// A dry run's private copy of the library.
  private let copy: Transaction?
  private let method: String
  var report = SyncReport()

  var isDryRun: Bool { copy != nil }

  /// `method` names the change in the history.
  package static func run(
    _ method: String, for host: any SyncHost, isDryRun: Bool, activity: Activity,
    _ body: (Synchronizer) throws -> Void
  ) throws -> SyncReport {
    func run(on copy: Transaction?) throws -> SyncReport {
      let synchronizer = try Synchronizer(method, host: host, copy: copy, activity: activity)
      try body(synchronizer)
      return synchronizer.report
    }
    do {
      return try isDryRun ? host.store.database.dryRun(activity, run) : run(on: nil)
    } catch let fault as Git.Fault {
      throw Failure(.storage, "git failed in \(host.cacheFolder): \(fault.message)")
    }
  }

  private init(_ method: String, host: any SyncHost, copy: Transaction?, activity: Activity) throws
  {
    self.method = method
    self.host = host
    self.copy = copy
    self.activity = activity
    repository = try Repository(
      in: host.cacheFolder, host.syncConfiguration.git, activity: activity)
  }

  /// Throws unless sync is on. It needs no git.
  package static func requireState(in db: Connection) throws -> SyncState {
    guard let state = try SyncState(in: db) else { throw Failure.syncIsOff }
    return state
  }

  package func sync(afterRestore choice: RestoreChoice?) throws {
    try repairingRepository {
      var state = try read(Self.requireState)
      guard !state.isPaused || choice != nil else { throw Failure.syncIsPaused }
      var refused: (parent: String?, failure: Failure)?
      for round in 1...Self.maxRounds {
        let tip = try fetchTip(of: state.remote)
        // Git words a lost race as it words a locked remote. It was no race if the remote has not moved.
        if let refused, refused.parent == tip?.commit, round > 2 { throw refused.failure }
        try receive(tip, state: &state, choice: choice)
        do {
          return try send(onto: tip, state: &state)
        } catch let fault as PushFault {
          refused = (tip?.commit, Failure(fault.cause, "send to", state.remote))
          if fault.cause.status == nil { break }
          usleep(.random(in: 10_000...100_000))
        }
      }
      if let refused { throw refused.failure }
    }
  }

  // MARK: The remote

  /// Nil for an empty remote.
  func fetchTip(of remote: Remote) throws -> Tip? {
    guard remote.path != nil || !host.syncConfiguration.git.isOffline else {
      throw Failure(
        .network, "Almanac is offline, and \(remote.label.excerpt) is on another machine.")
    }
    activity.report("Connecting", done: 0)
    let commit: String
    do {
      let (main, hasOthers) = try Repository.branches(of: remote, with: repository.git)
      guard main != nil || !hasOthers else { throw Failure.remoteIsNoLibrary(remote) }
      guard let main else { return nil }
      commit = try repairingRepository { try repository.fetch(main, from: remote) }
    } catch let fault as Git.Fault {
      throw Failure(fault, "read", remote)
    }
    guard let manifest = try repository.manifest(at: commit) else {
      throw Failure.remoteIsNoLibrary(remote)
    }
    guard manifest.minReader <= Manifest.format else { throw Failure.remoteIsNewer(remote) }
    return Tip(commit: commit, manifest: manifest)
  }

  /// Runs `body` once more if it has failed because `sync.git` is damaged.
  func repairingRepository<Value>(_ body: () throws -> Value) throws -> Value {
    do {
      return try body()
    } catch let fault as Git.Fault where fault.status != nil && repository.isDamaged {
      try repository.rebuild()
      return try body()
    }
  }

  /// Whether the remote still has all that this machine has taken in.
  func continues(_ state: SyncState, at tip: Tip) throws -> Bool {
    guard let base = state.base, tip.manifest.generation >= state.generation else { return false }
    return try tip.manifest.generation > state.generation
      || repository.isAncestor(base, of: tip.commit)
  }

  // MARK: The library

  func read<Value>(_ body: (Connection) throws -> Value) throws -> Value {
    try copy.map { try body($0.db) } ?? host.store.database.read(activity, body)
  }

  /// Saves `state` as `body` leaves it, unless someone else has changed the stored one.
  func write(
    _ state: inout SyncState, isCancellable: Bool = true,
    _ body: (Transaction, inout SyncState) throws -> Void
  ) throws {
    state = try write(isCancellable: isCancellable) { [state] transaction in
      guard try SyncState(in: transaction.db) == state else { throw Failure.syncWasInterrupted }
      var new = state
      try body(transaction, &new)
      if new != state { try new.save(in: transaction.db) }
      return new
    }
  }

  func write<Value>(isCancellable: Bool = true, _ body: (Transaction) throws -> Value) throws
    -> Value
  {
    try copy.map(body) ?? host.store.database.write(isCancellable ? activity : Activity(), body)
  }

  /// Makes one change in the history, whose edits are not marked as unsent. Returns its id.
  func edit(in transaction: Transaction, _ body: (LibraryEditor, UnsentEdits) throws -> Void) throws
    -> Int?
  {
    guard let unsent = try UnsentEdits(marking: transaction) else {
      throw Failure.syncWasInterrupted
    }
    return try Journal.recording(method, at: host.clock.now, in: transaction) { journal in
      journal.isByHand = false
      try LibraryEditor.edit(in: journal) { editor in
        try transaction.db.withLargeCache { try body(editor, unsent) }
        transaction.afterCommit = { [host, links = editor.linkChanges, library = editor.library] in
          host.tidyDownloads(after: links, in: library)
        }
      }
    }.change
  }

  func folders(of state: SyncState) -> SharedFolders {
    SharedFolders(state.folders, dataFolder: host.store.folder)
  }
}
