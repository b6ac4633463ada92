import Basics
import Database
import JSON
import Library
import RPC
import Service
import Sync

extension API {
  var syncMethods: [Method] {
    [setUpSync, sync, syncStatus, dismissSyncConflicts, stopSync, eraseSyncHistory]
  }

  static func historyWarning(_ remote: String) -> String {
    "The history of \(remote) keeps removed and purged text until almanac sync erase."
  }

  private var setUpSync: Method {
    Method(
      "setUpSync", "Keep the library the same on several machines, through a git repository.",
      details:
        "It publishes the library to an empty remote, and joins one that has a library, after a backup. "
        + "For the remote in use, it changes the address and the folders.",
      effect: .sendsElsewhere, errors: [.conflict, .network, .missingDependency],
      example: #"{"remote": "library.git"}"#,
      result: Schema<SyncReport>.object(
        [Field("remote", .string, "Its address, without a password.") { $0.remote }]
          + SyncReport.fields + [
            Field("backup", Schema.string.nullable, "The copy made before joining.") {
              $0.backup
            },
            Field("warning", .string, "What the remote can read, and keeps.") {
              "Whoever can read the remote can read the whole library. "
                + Self.historyWarning($0.remote)
            },
          ])
    ) { [self] params in
      let remote = params.optional(
        "remote", .remote,
        "A path, or an address for SSH or HTTP, of a bare repository. By default the one in use.")
      let folders = params.optional(
        "folders", .textMap,
        "By name, this machine's folders of books' files. Only links into these are shared. By default they stay as they are."
      )
      let choice = params.afterRestore()
      let dryRun = params.dryRun()
      params.progress("Syncing")
      return .task(turns: service.syncTurns) { call in
        try await self.service.inSyncTurn(call.context) {
          try self.service.synchronize(
            call.context, isDryRun: call[dryRun], isSetUp: false
          ) {
            try $0.setUp(call[remote], folders: call[folders], afterRestore: call[choice])
          }

        }
      }
    }
  }

  private var sync: Method {
    Method(
      "sync", "Take in the other machines' changes, and send this one's.",
      details: "Later requests do not wait for it.",
      effect: .exchanges, errors: [.conflict, .network, .missingDependency],
      result: Schema.object(SyncReport.fields)
    ) { [self] params in
      let choice = params.afterRestore()
      let dryRun = params.dryRun()
      params.progress("Syncing")
      return .task(turns: service.syncTurns) { call in
        try await self.service.inSyncTurn(call.context) {
          try self.service.synchronize(call.context, isDryRun: call[dryRun]) {
            try $0.sync(afterRestore: call[choice])
          }
        }
      }
    }
  }

  private var syncStatus: Method {
    Method(
      "syncStatus", "Tell where sync stands, without asking the remote.", effect: .reads,
      result: Schema<SyncStatus>.object([
        Field("remote", Schema.string.nullable, "Without its password; null while sync is off.") {
          $0.state?.remote.label
        },
        Field("folders", .textMap, "The named folders on this machine.") {
          $0.state?.folders ?? [:]
        },
        Field("unplacedFolders", .array(.string), "Those that only other machines have named.") {
          $0.unplacedFolders
        },
        Field("paused", .boolean, "Whether `sync` needs `afterRestore`.") {
          $0.state?.isPaused ?? false
        },
        Field("syncedAt", Schema<Instant>.instant.nullable, "When a sync last ended well.") {
          $0.syncedAt
        },
        Field("unsent", .syncCounts, "Changed here since then.") { $0.unsent },
        Field("conflicts", .array(.syncConflict), "Not yet dismissed, newest first.") {
          $0.conflicts.items
        },
        Field("conflictsTotal", .integer, "All of them.") { $0.conflicts.total },
      ])
    ) { [self] params in
      let paging = WindowParameters(&params)
      return holdingEveryLane { call in
        try self.service.read(call.context) {
          try SyncStatus(
            in: $0, dataFolder: self.service.store.folder, conflicts: paging.window(in: call))
        }
      }
    }
  }

  private var dismissSyncConflicts: Method {
    Method(
      "dismissSyncConflicts", "Take conflicts off the list in `syncStatus`.", effect: .destroys,
      result: Schema<Int>.integer.wrapped(as: "dismissed", "How many there were.")
    ) { [self] params in
      let ids = params.optional("ids", Schema<[Int]>.array(.id), "All by default.")
      return holdingEveryLane { call in
        try self.database.write(call.context.activity) {
          try SyncConflict.dismiss(call[ids], in: $0.db)
        }
      }
    }
  }

  private var stopSync: Method {
    Method(
      "stopSync", "Stop syncing on this machine.",
      details: "The library and the remote stay as they are.",
      effect: .destroys,
      result: Schema<Bool>.boolean.wrapped(as: "stopped", "False if sync was off.")
    ) { [self] _ in
      .task(turns: service.syncTurns) { call in
        try await self.service.inSyncTurn(call.context) {
          try Synchronizer.stop(for: self.service, activity: call.context.activity)
        }
      }
    }
  }

  private var eraseSyncHistory: Method {
    Method(
      "eraseSyncHistory", "Sync, and then replace the remote's history with one commit.",
      details:
        "What was purged is then in no commit. The other machines drop their copies of the history at their next sync.",
      effect: .destroys, errors: [.conflict, .network, .missingDependency],
      result: Schema<(report: SyncReport, isPruned: Bool)>.object(
        SyncReport.fields.map { Field($0, of: \.report) } + [
          Field(
            "pruned", .boolean,
            "False for a remote on another machine, which may keep the old commits for a while."
          ) { $0.isPruned }
        ])
    ) { [self] params in
      params.progress("Syncing")
      return .task(turns: service.syncTurns) { call in
        try await self.service.inSyncTurn(call.context) {
          var isPruned = false
          let report = try self.service.synchronize(call.context) {
            isPruned = try $0.eraseHistory()
          }
          return (report, isPruned)
        }
      }
    }
  }
}

extension Parameters {
  fileprivate mutating func afterRestore() -> Parameter<RestoreChoice?> {
    optional(
      "afterRestore", .choice,
      "Needed once after a restore: whether the other machines go back too, or this one catches up."
    )
  }
}

extension SyncReport {
  fileprivate static var fields: [Field<SyncReport>] {
    let problem = Schema<Problem>.object([
      Field("path", .string, "In the repository.") { $0.path },
      Field("message", .string, "Why.") { $0.message },
    ]).named("SyncProblem", "A file of the remote, or a value in one, that was passed over.")
    return [
      Field("received", .syncCounts, "Changed here.") { $0.received },
      Field("sent", .syncCounts, "Changed on the remote.") { $0.sent },
      Field("conflicts", .array(.syncConflict), "The first 1,000.") { $0.conflicts },
      Field("conflictsTotal", .integer, "All of them.") { $0.conflictCount },
      Field("problems", .array(problem), "The first 100.") { $0.problems },
      Field("change", Schema<Int>.id.nullable, "What arrived, for `undo`; null for nothing.") {
        $0.change
      },
    ]
  }
}

extension Schema where Value == Remote {
  fileprivate static let remote = Schema(
    describe: { _ in ["type": "string"] },
    decode: { try Remote($0.string ?? "") }, encode: { .string($0.label) })
}

extension Schema where Value == SyncReport.Counts {
  fileprivate static let syncCounts = object([
    Field("books", .integer, "Books.") { $0.books },
    Field("notes", .integer, "Notes.") { $0.notes },
    Field("cities", .integer, "Cities.") { $0.cities },
    Field("settings", .integer, "Settings.") { $0.settings },
  ]).named("SyncCounts", "Records that were added, changed or removed.")
}

extension Schema where Value == SyncConflict {
  fileprivate static let syncConflict = object(
    [Field("id", .id, "For `dismissSyncConflicts`.") { $0.id }]
      + RecordConflict.fields.map { Field($0, of: \SyncConflict.conflict) }
  ).named(
    "SyncConflict",
    "Two machines' values of a field. For `removed`, a removal that gave way to an edit.")
}
