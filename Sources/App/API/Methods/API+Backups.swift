import Basics
import RPC
import Service

extension API {
  var backupMethods: [Method] { [backup, listBackups, restoreBackup] }

  private var backup: Method {
    Method(
      "backup", "Copy the database to one file: books, notes, cities and settings.",
      details: "With `overwrite` it replaces an earlier backup, and no other file.",
      effect: .replaces,
      errors: [.conflict, .badFile], example: #"{"path": "almanac-backup.db"}"#,
      result: Schema<(path: String, bytes: Int)>.object([
        Field("path", .string, "Where the copy is.") { $0.path },
        Field("bytes", .integer, "Its size.") { $0.bytes },
      ])
    ) { [self] params in
      let path = params.required("path", .path, "The file to write.")
      let overwrite = params.overwrite()
      params.progress("Copying the database")
      return holdingEveryLane { call in
        try (
          call[path], self.service.backUp(to: call[path], overwrite: call[overwrite], call.context)
        )
      }
    }
  }

  private var listBackups: Method {
    Method(
      "listBackups", "List the backups in the data folder, newest first.", effect: .reads,
      result: Schema.page("backups", of: .backup)
    ) { [self] params in
      let paging = WindowParameters(&params)
      return holdingEveryLane { call in
        let all = self.service.savedBackups()
        let window = try paging.window(in: call)
        return Page(
          items: Array(all.dropFirst(window.offset).prefix(window.limit)), total: all.count)
      }
    }
  }

  private var restoreBackup: Method {
    Method(
      "restoreBackup", "Replace the whole library with a backup.",
      details:
        "The file is checked first, and upgraded if it is older. Other processes carry on with the restored data. "
        + "It is not in the history: to take it back, restore `previous`.",
      effect: .destroys, errors: [.badFile], example: #"{"path": "almanac-backup.db"}"#,
      result: Schema<(value: LibraryCounts, previous: String?)>.object(
        LibraryCounts.fields { $0.value } + [
          Field(
            "previous", Schema.string.nullable,
            "A backup of what it replaced, or the file itself if that was unusable. Null if there was nothing."
          ) { $0.previous }
        ])
    ) { [self] params in
      let path = params.required("path", .path, "The backup.")
      params.progress("Checking the backup")
      return holdingEveryLane { call in
        try self.service.restoreBackup(from: call[path], call.context)
      }
    }
  }
}

extension LibraryCounts {
  fileprivate static func fields<Root>(_ counts: @escaping @Sendable (Root) -> LibraryCounts)
    -> [Field<Root>]
  {
    [
      Field("books", .integer, "The books in it.") { counts($0).books },
      Field("notes", .integer, "The notes in it.") { counts($0).notes },
      Field("cities", .integer, "The cities in it.") { counts($0).cities },
    ]
  }
}

extension Schema where Value == Service.SavedBackup {
  fileprivate static let backup = object(
    [
      Field("path", .string, "For `restoreBackup`.") { $0.entry.path },
      Field("kind", .oneOf(["daily", "beforeRestore", "beforeSync"]), "Why it was made.") {
        $0.entry.kind.rawValue
      },
      Field("date", .string, "The day on which it was made, as `2026-03-14`.") {
        $0.entry.day.iso8601
      },
      Field("bytes", .integer, "Its size.") { $0.entry.bytes },
    ] + LibraryCounts.fields { $0.counts }
  ).named("Backup", "A copy of the library in `backups`.")
}
