import Basics
import Database
import RPC
import Sync

extension Service: SyncHost {
  package func undo(_ change: Int, in transaction: Transaction, activity: Activity) throws {
    _ = try edit(in: transaction, method: "undo") {
      try Self.undo(change, with: $0, activity: activity)
    }
  }
}

extension Service {
  /// The turns that `inSyncTurn` uses.
  package var syncTurns: [Lane] { [lanes.books, lanes.cities, lanes.settings, lanes.sync] }

  /// Waits for every earlier request, and holds up only later syncs.
  package func inSyncTurn<Value: Sendable>(
    _ context: RequestContext, _ work: @escaping @Sendable () throws -> Value
  ) async throws -> Value {
    let waits = [lanes.books, lanes.cities, lanes.settings].map { context.startInTurn($0) {} }
    for wait in waits { try await wait.value }
    return try await context.inTurn(lanes.sync, work)
  }

  /// Runs in the turn in `sync`.
  package func synchronize(
    _ context: RequestContext, isDryRun: Bool = false, isSetUp: Bool = true,
    _ body: (Synchronizer) throws -> Void
  ) throws -> SyncReport {
    if isSetUp { _ = try read(context, Synchronizer.requireState) }
    return try Synchronizer.run(
      context.name, for: self, isDryRun: isDryRun, activity: context.activity, body)
  }
}
