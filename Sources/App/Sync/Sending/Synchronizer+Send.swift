import Basics
import Database

/// The remote has not taken a push, or has not said that it has.
struct PushFault: Error {
  let cause: Git.Fault
}

extension Synchronizer {
  /// Publishes the unsent edits as a child of `tip`, which is the base.
  func send(onto tip: Tip?, state: inout SyncState) throws {
    guard try tip == nil || read({ try !UnsentEdits(in: $0).isEmpty }) else {
      return try write(&state) { transaction, _ in try noteTime(in: transaction) }
    }
    let now = host.clock.now
    let manifest =
      tip?.manifest
      ?? Manifest(
        library: state.library ?? UID(time: now, id: 0, entropy: .random(in: 0...(.max))),
        generation: state.generation)
    var builder = try CommitBuilder(in: repository, parent: tip?.commit, message: "Sync", at: now)
    if tip == nil { try builder.write(manifest.text, to: Manifest.path) }
    var sent = SyncReport.Counts()
    var postponed: [RecordName] = []
    // One snapshot, so that no record that is sent refers to one that is not.
    let sequence = try read { db in
      let names = try UnsentEdits(in: db).names()
      let sender = Sender(
        db: db,
        remote: try repository.read(
          tip.map { try repository.entries(at: $0.commit, named: names) } ?? []),
        folders: folders(of: state), settings: try host.sharedSettings(in: db))
      try activity.forEach(names.sorted(), "Writing") { name in
        do {
          guard let (text, changes) = try sender.patch(name) else { return }
          try builder.write(text, to: name.path)
          sent.add(name == .settings ? changes : 1, to: name.kind)
        } catch let fault as UnreadableFile {
          report.addProblem(fault.reason, in: name)
          postponed.append(name)
        }
      }
      return try UnsentEdits(in: db).lastSequence
    }
    guard !isDryRun else { return report.sent = sent }

    // An earlier push could still land with values that have been set back since. Even an empty commit stops that.
    let isNeeded = try !builder.isEmpty || !read(PendingPush.all).isEmpty
    let push =
      isNeeded
      ? PendingPush(commit: try builder.commit(), parent: tip?.commit, sequence: sequence) : nil
    try write(&state) { transaction, _ in
      let unsent = try UnsentEdits(marking: transaction)
      for name in postponed { try unsent?.postpone(name) }
      if let push { return try push.save(in: transaction.db) }
      try unsent?.clear(through: sequence)
      try noteTime(in: transaction)
    }
    guard let push else { return }
    do {
      try repository.push(push.commit, to: state.remote)
    } catch let fault as Git.Fault {
      if fault.status != nil, !fault.message.contains("rejected]"), repository.isDamaged {
        throw fault
      }
      throw PushFault(cause: fault)
    }
    report.sent = sent
    try confirm(push, of: manifest, state: &state)
    try? repository.tidy()
  }

  /// For a push that has landed.
  func confirm(_ push: PendingPush, of manifest: Manifest, state: inout SyncState) throws {
    try write(&state, isCancellable: false) { transaction, state in
      try UnsentEdits(in: transaction.db).clear(through: push.sequence)
      try PendingPush.deleteAll(in: transaction.db)
      try noteTime(in: transaction)
      if push.parent == nil { state.reader = reader }
      state.base = push.commit
      state.library = manifest.library
    }
  }

  private func noteTime(in transaction: Transaction) throws {
    try transaction.db.run("UPDATE sync_state SET synced_at = \(host.clock.now.unixSeconds)")
  }
}
