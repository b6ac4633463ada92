import Basics
import BookFormats
import JSON

extension Command {
  static var undo: Command {
    let list = Option("list", nil, "List the changes, newest first, and undo nothing.")
    return Command(
      "undo", "[CHANGE]", "Take back the last change, or an earlier one.",
      details:
        "Each time it goes one step further back. An undo is a change too, so undoing that one redoes.",
      examples: ["almanac undo", "almanac undo --list", "almanac undo 42"],
      options: [list, .limit, .all]
    ) { session in
      guard !session.arguments.has(list) else { return try session.listChanges() }
      let change = try session.numericOperand("a change's id")
      let result = try session.call("undo", ["change": JSON(change)])
      let summary = try session.summary(ofChange: result["undone"])
      session.confirm(
        result, "Undid change \(result["undone"].plain): \(summary, .bold)",
        fields: ["undone", result["undone"].plain, summary])
      let conflicts = result["conflicts"].items.map { $0["field"].plain }
      guard !conflicts.isEmpty, !session.wantsJSON else { return }
      session.warn(
        "Left \(conflicts.count.counting("value")) alone because of later changes: \(conflicts.uniqued { $0 }.listed(with: "and"))."
      )
    }
  }
}

extension Session {
  fileprivate func summary(ofChange id: JSON) throws -> String {
    // Changes are numbered one after another, so this says how far down the list it is.
    let newest = try call("listChanges", ["limit": 1])["changes"].items.first?["id"].int ?? 0
    let offset = max(0, newest - (id.int ?? 0) - 10)
    let near = try call("listChanges", ["offset": .integer(offset), "limit": 20])["changes"].items
    return near.first { $0["id"] == id }?["summary"].plain ?? ""
  }

  fileprivate func listChanges() throws {
    try list(
      "listChanges", "changes", [:], noun: "change", whenEmpty: "Nothing has been changed yet.",
      rows: { $0.map { $0.fields("id", "at", "undone", "summary") } },
      lines: { changes, width in
        let dates = try dates()
        let columns: [Table.Column] = [
          .init("id", alignsRight: true), .init("change", minWidth: 30), .init("date", rank: 1),
        ]
        let rows = changes.map { change -> [Text] in
          let summary = change["summary"].plain
          return [
            Text(of: change["id"], .cyan),
            change["undone"] == true ? Text("(undone) " + summary, .dim) : Text(summary),
            Text(dates.date(change["at"]), .dim),
          ]
        }
        return Table(columns, rows: rows).lines(width: width)
      })
  }
}
