import Basics
import BookModel
import Database
import Library

extension Synchronizer {
  /// Makes the remote's last commit the base.
  func receive(_ tip: Tip?, state: inout SyncState, choice: RestoreChoice?) throws {
    guard let tip else {
      guard state.base == nil else { throw Failure.remoteIsEmpty(state.remote) }
      return try write(&state) { transaction, state in
        try markEverything(in: transaction)
        state.isPaused = false
      }
    }
    guard state.library ?? tip.manifest.library == tip.manifest.library else {
      throw Failure.remoteIsForeign(state.remote)
    }
    try confirmPendingPushes(at: tip, state: &state)
    guard try state.base == nil || continues(state, at: tip) else {
      throw Failure.remoteIsRewound(state.remote)
    }
    guard state.base != tip.commit || state.reader != reader || state.isPaused else { return }

    let isErased = state.base != nil && tip.manifest.generation > state.generation
    let keepsOurs = state.isPaused && choice == .publish
    let arrivals = try readArrivals(at: tip, since: state, includingSettings: keepsOurs)
    var (report, purge) = (report, Purge())
    try write(&state) { transaction, state in
      if state.base == nil { try markEverything(in: transaction) }
      if state.base != tip.commit { try PendingPush.deleteAll(in: transaction.db) }
      (report, purge) = try merge(
        arrivals, in: transaction, folders: folders(of: state), keepsOurs: keepsOurs)
      state.library = tip.manifest.library
      state.generation = tip.manifest.generation
      state.base = tip.commit
      state.reader = reader
      state.isPaused = false
    }
    self.report = report
    guard !isDryRun else { return self.report.change = nil }
    if !purge.isEmpty { try host.eraseTraces(of: purge) }
    if isErased { try repository.prune(keeping: tip.commit) }
  }

  /// Differs after an upgrade, which may be able to read what was passed over.
  var reader: String {
    let fields =
      Book.declarations.map(\.name) + Note.declarations.map(\.name) + host.sharedSettingNames
    return
      "\(host.syncConfiguration.version) \(StableHash(fields.joined(separator: " ")).value.hexDigits)"
  }

  private func markEverything(in transaction: Transaction) throws {
    try UnsentEdits(marking: transaction)?.markEverything(
      settings: host.sharedSettings(in: transaction.db).keys)
  }

  /// A push that has not landed is remembered for as long as it still could.
  private func confirmPendingPushes(at tip: Tip, state: inout SyncState) throws {
    for push in try read(PendingPush.all) where push.parent != tip.commit {
      guard try repository.isAncestor(push.commit, of: tip.commit) else { continue }
      try confirm(push, of: tip.manifest, state: &state)
    }
  }

  private func readArrivals(at tip: Tip, since state: SyncState, includingSettings: Bool) throws
    -> Arrivals
  {
    var arrivals = Arrivals()
    var entries: [Repository.Entry]?
    // After the history is erased, only this machine's copy has the base.
    if let base = state.base,
      try tip.manifest.generation == state.generation || repository.has(base)
    {
      let difference = try repository.difference(from: base, to: tip.commit)
      arrivals.changed = difference.names
      arrivals.base = try repository.read(difference.before)
      if state.reader == reader {
        let edited = try read { try UnsentEdits(in: $0).names() }.union(
          includingSettings ? [.settings] : [])
        entries =
          try difference.after
          + repository.entries(at: tip.commit, named: edited.subtracting(difference.names))
        arrivals.asked = edited.union(difference.names)
      }
    }
    arrivals.remote = try repository.read(entries ?? repository.entries(at: tip.commit))
    return arrivals
  }

  /// With `keepsOurs` the merge is undone at once, which is an edit like any other, and spreads. So nothing
  /// that the other machines have is lost: undoing that undo brings it back.
  private func merge(
    _ arrivals: Arrivals, in transaction: Transaction, folders: SharedFolders, keepsOurs: Bool
  )
    throws -> (SyncReport, Purge)
  {
    var (report, purge) = (report, Purge())
    let lastConflict = try SyncConflict.lastID(in: transaction.db)
    let change = try edit(in: transaction) { editor, unsent in
      try editor.expect(books: arrivals.remote.names(of: .books).count)
      let receiver = try Receiver(
        arrivals, editor: editor, unsent: unsent, folders: folders, host: host, activity: activity,
        report: report)
      try receiver.receiveSettings(keepsOurs: keepsOurs)
      try receiver.run()
      let hasNews = receiver.report.received.records != report.received.records
      if hasNews || keepsOurs && editor.journal.hasEdits {
        editor.journal.summary =
          "Received \(receiver.report.received.summary(since: report.received))"
      }
      (report, purge) = (receiver.report, receiver.purge)
    }
    guard !keepsOurs else {
      if let change { try host.undo(change, in: transaction, activity: activity) }
      try SyncConflict.dismiss(after: lastConflict, in: transaction.db)
      return (self.report, Purge())
    }
    try erase(&purge, in: transaction)
    if let change, try History(transaction.db).has(change: change) { report.change = change }
    return (report, purge)
  }

  private func erase(_ purge: inout Purge, in transaction: Transaction) throws {
    guard !purge.isEmpty, let unsent = try UnsentEdits(marking: transaction) else { return }
    let library = Library(transaction.db)
    purge.notes += try purge.books.flatMap(library.noteUIDs(of:))
    let names = try library.purge(books: purge.books, notes: purge.notes)
    try History(transaction.db).purge(records: purge.books + purge.notes + purge.cities)
    try unsent.markPurged(purge, names: names, at: host.clock.now)
  }
}
