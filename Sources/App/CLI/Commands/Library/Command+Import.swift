import Basics
import BookFormats
import Database
import JSON

extension Command {
  static var importBooks: Command {
    let restore = Option("with-removed", nil, "Also bring back the books that you have removed.")
    var column = Option(
      "column", "HEADER=FIELD",
      "What a column holds, by its header or number; with no field it is left out. May be repeated, and is remembered. "
        + "(\(ColumnMap.fields.joined(separator: ", ")))")
    column.isRepeatable = true
    return Command(
      "import", "PATH",
      "Import a table, another program's export, highlights, or a folder of PDFs and EPUBs.",
      details:
        "The format is told from the content. Importing a file again brings in only what is new or "
        + "changed, and never replaces what came from elsewhere. almanac undo takes back the whole import. Conflicts, and rows with a problem, are listed on stderr.",
      examples: [
        "almanac import goodreads_library_export.csv --dry-run",
        "almanac import 'My Clippings.txt'",
        "almanac import ~/Books",
        "almanac import livres.xlsx --column 'Plume=authors'",
      ], completion: .files, options: [restore, column],
      parameters: [.init("importBooks", allBut: ["path", "skipRemoved", "columns"])]
    ) { [column] session in
      guard session.operands.count == 1 else {
        throw session.usageError("Give one file or folder.")
      }
      let columns = try session.arguments.all(column).map { text in
        guard let sign = text.lastIndex(of: "=") else {
          throw session.usageError("--column takes HEADER=FIELD, not '\(text.excerpt)'.")
        }
        return JSON.Member(
          String(text[..<sign]),
          JSON(String(text[sign...].dropFirst()).nonBlank.flatMap { $0 == "null" ? nil : $0 }))
      }
      let params = session.params.merging(columns.isEmpty ? [:] : ["columns": .object(columns)])
        .merging([
          "path": JSON(session.words), "skipRemoved": .bool(!session.arguments.has(restore)),
        ])
      let report = try session.call("importBooks", params)
      let rows =
        (report.members ?? []).filter {
          !["problems", "conflicts", "books", "columns"].contains($0.key)
        }.map {
          [$0.key, $0.value.plain]
        }
        + report["books"].items.map {
          [
            "book",
            "\($0["action"].plain) \($0["id"].plain) \($0["title"].plain): \($0["fields"].plain)",
          ]
        }
      session.show(report, rows: rows) {
        Text.lines(ofImport: report, isDryRun: params["dryRun"] == true, width: $0)
      }
      guard !session.wantsJSON else { return }
      session.warn(ofConflictsIn: report, remedy: "--prefer-file takes the file's values.")
      let problems = report["problems"].items
      let shown = problems.prefix(session.errors.isTerminal ? 10 : .max)
      for problem in shown {
        let place = "Row \(problem["row"].plain)\(problem["skipped"] == true ? ", skipped" : ""): "
        session.warn((problem["row"] == 0 ? "" : place) + problem["message"].plain)
      }
      if shown.count < problems.count {
        session.warn("And \(problems.count - shown.count) more. --json lists them.")
      }
    }
  }
}

extension Text {
  fileprivate static func lines(ofImport report: JSON, isDryRun: Bool, width: Int) -> [Text] {
    func count(_ key: String, less part: String = "") -> Int {
      (report[key].int ?? 0) - (report[part].int ?? 0)
    }
    let counts =
      [(count("added"), "added")]
      + [
        (count("updated"), "updated"), (count("existing", less: "updated"), "already there"),
        (count("removed"), "left out, as you removed them (see --with-removed)"),
        (count("skipped", less: "removed"), "skipped"),
        (count("notesAdded"), count("notesAdded") == 1 ? "note added" : "notes added"),
        (count("conflictsTotal"), count("conflictsTotal") == 1 ? "conflict" : "conflicts"),
        (count("possibleDuplicates"), "perhaps there twice (see almanac duplicates)"),
      ].filter { $0.0 > 0 }
    let digits = counts.map { String($0.0).count }.max() ?? 0
    let heading: Text = "Read \(report["rows"].counting("record")) (\(report["format"].plain))"
    var notes: [String] = []
    if case let columns = report["unusedColumns"].plain, !columns.isEmpty {
      notes.append("Columns with no field of their own: \(columns).")
    }
    if let types = report["skippedTypes"].members, !types.isEmpty {
      notes.append(
        "Of other types: \(types.map { "\($0.key) (\($0.value.plain))" }.joined(separator: ", ")).")
    }
    if isDryRun { notes.append("This was a dry run, so nothing was saved.") }
    if !report["change"].isNull { notes.append("almanac undo takes it back.") }
    return heading.wrapped(to: width, after: report["change"].isNull ? .skipped : .done)
      + counts.flatMap { count, meaning in
        Text(meaning).wrapped(
          to: width,
          after: Text(String(count), .bold).padded(to: digits + 2, alignsRight: true) + " ")
      } + lines(ofBooksIn: report, limit: isDryRun ? 40 : 10, width: width)
      + notes.flatMap { Text($0, .dim).wrapped(to: width) }
  }

  private static func lines(ofBooksIn report: JSON, limit: Int, width: Int) -> [Text] {
    let books = report["books"].items.prefix(limit)
    guard !books.isEmpty else { return [] }
    let rows = books.map { book in
      [
        Text(book["action"].plain, .dim), Text(book["title"].plain),
        Text(book["action"] == "added" ? "" : book["fields"].plain, .dim),
      ]
    }
    let columns = [
      Table.Column(""), Table.Column("", minWidth: 20), Table.Column("", minWidth: 12, rank: 1),
    ]
    let rest = (report["booksTotal"].int ?? 0) - books.count
    return Table(columns, rows: rows).lines(width: width)
      + (rest > 0 ? Text("And \(rest) more.", .dim).wrapped(to: width) : [])
  }
}
