import Basics
import BookFormats

extension Command {
  static var backup: Command {
    Command(
      "backup", "[FILE]", "Copy the whole library to one file.",
      details:
        "By default the file is in the current folder, and is named after today. It is safe while other programs use the library.",
      examples: ["almanac backup", "almanac backup ~/Backups/almanac.db --overwrite"],
      completion: .files,
      parameters: [
        .init("backup", only: ["overwrite"], help: ["overwrite": "Replace an earlier backup."])
      ]
    ) { session in
      guard session.operands.count <= 1 else { throw session.usageError("Give one file at most.") }
      // Not the name of an automatic backup, which `restore` also takes alone.
      let name = "almanac-backup-\(session.instance.service.clock.now.localDay.iso8601).db"
      let path =
        session.words.map {
          Files.isFolder($0) ? "\($0)\($0.hasSuffix("/") ? "" : "/")\(name)" : $0
        } ?? name
      let result = try session.call("backup", session.params.adding("path", .string(path)))
      session.confirm(
        result, "Saved the library in \(result["path"].plain)",
        fields: ["saved"] + result.fields("path", "bytes"))
    }
  }

  static var restore: Command {
    Command(
      "restore", "[FILE]",
      "Replace the whole library with a backup, or list the automatic backups.",
      details:
        "It also works when the library is damaged or missing. What was there is kept in the data folder's backups.",
      examples: ["almanac restore", "almanac restore almanac-2026-03-14.db"], completion: .files,
      opensLibrary: false
    ) { session in
      guard session.operands.count <= 1 else { throw session.usageError("Give one file at most.") }
      guard let file = session.words else { return try session.listBackups() }
      // The list shows the names alone.
      let listed = "\(session.instance.service.store.backups.path)/\(file)"
      let path = !Files.exists(file) && Files.exists(listed) ? listed : file
      let result = try session.call("restoreBackup", ["path": .string(path)])
      let previous = result["previous"].string.map { " What was there is in \($0)" } ?? ""
      session.confirm(
        result,
        "Restored \(result["books"].counting("book")), \(result["notes"].counting("note")) and \((result["cities"].int ?? 0).counting("city", plural: "cities")).\(previous)",
        fields: ["restored"] + result.fields("books", "notes", "cities", "previous"))
    }
  }
}

extension Session {
  fileprivate func listBackups() throws {
    let folder = instance.service.store.backups.path
    try list(
      "listBackups", "backups", [:], noun: "backup", whenEmpty: "There is no backup in \(folder).",
      rows: { $0.map { $0.fields("date", "kind", "books", "notes", "cities", "path") } },
      lines: { backups, width in
        guard !backups.isEmpty else { return [] }
        let counts = ["books", "notes", "cities"]
        let rows = backups.map { backup in
          [Text(String(backup["path"].plain.dropFirst(folder.count + 1)), .cyan)]
            + counts.map { Text(backup[$0].plain) }
        }
        let columns =
          [Table.Column("backup", minWidth: 30)]
          + counts.map { Table.Column($0, alignsRight: true) }
        return Table(columns, rows: rows).lines(width: width)
          + Text("They are in \(folder). almanac restore NAME restores one.", .dim).wrapped(
            to: width)
      })
  }
}
