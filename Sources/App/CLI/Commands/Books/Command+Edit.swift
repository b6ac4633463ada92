import Basics
import Database
import JSON

extension Command {
  static var edit: Command {
    var clear = Option("clear", "FIELD", "Empty a field, such as rating or loan. May be repeated.")
    clear.isRepeatable = true
    let lend = Option("lend", "NAME", "Note that this person has borrowed it today.")
    return Command(
      "edit", "BOOK", "Change a book, or several by their ids or by filters.",
      details: Session.bookNames
        + " A filter whose name also sets a field starts with --where-, as --where-author does.",
      examples: [
        "almanac edit monte cristo --rating 4.5 --favorite", "almanac edit 3 4 5 --add-tag holiday",
        "almanac edit emma --clear subtitle",
        "almanac edit --where-author 'Jane Austen' --add-tag classics",
      ], completion: .books, options: [clear, lend, .yes],
      parameters: [
        .init(
          "updateBook",
          allBut: [
            "id", "uid", "revision", "ifRevision", "addedAt", "updatedAt", "importIds", "progress",
            "files", "editions", "bibEntry",
            "tags",
          ],
          help: fieldHelp.merging(["authors": "An author, in place of those it has."]) { $1 }),
        .filters,
      ]
    ) { [clear] session in
      var changes = JSON.object(
        try session.arguments.all(clear).map { .init(try session.field(called: $0), .null) })
      if let name = session.arguments[lend] {
        let today = session.instance.service.clock.now.localDay
        changes = changes.adding("loan", ["to": .string(name), "since": .string(today.iso8601)])
      }
      changes = changes.merging(session.params)
      guard changes != [:] else {
        throw session.usageError("Say what to change, such as --rating 4 or --add-tag NAME.")
      }
      let filter = try session.chosenByFilter()
      let books = filter == nil ? try session.namedBooks() : []
      if books.count == 1, let book = books.first { return try session.edit(book, changes) }
      if let map = session.options.first(where: { $0.isMap && session.arguments.has($0.option) }) {
        throw UsageError("\(map.option.flag) is for one book at a time.")
      }
      let params: JSON = [
        "where": filter ?? books.asFilter, "set": changes.removing(["addTags", "removeTags"]),
        "addTags": changes["addTags"], "removeTags": changes["removeTags"],
      ]
      if filter != nil,
        case let plan = try session.call("updateBooks", params.adding("dryRun", true)),
        plan["count"] != 0
      {
        try session.requireConsent(
          to: "This changes \(plan["count"].counting("book")).", isUndoable: true)
      }
      let result = try session.call("updateBooks", params)
      session.confirm(
        result, "Changed \(result["count"].plain) of \(result["matched"].counting("book")).",
        fields: ["changed", result["count"].plain])
    }
  }
}

extension Session {
  /// The field that `--clear` names, as an option or a result spells it.
  fileprivate func field(called name: String) throws -> String {
    let fields =
      options.filter { !$0.isFilter }.map(\.parameter).filter { !$0.hasSuffix("Tags") } + [
        "tags", "progress",
      ]
    if let field = fields.first(where: { [name.kebabCased, name + "s"].contains($0.kebabCased) }) {
      return field
    }
    let help = Suggestion.help(for: name, among: fields.map(\.kebabCased))
    throw UsageError("--clear takes a field, not '\(name.excerpt)'. \(help)")
  }

  fileprivate func edit(_ before: JSON, _ changes: JSON) throws {
    var changes = changes
    for map in options where map.isMap {
      if let value = map.value(in: arguments, over: before[map.parameter]) {
        changes = changes.adding(map.parameter, value)
      }
    }
    let result = try call("updateBook", changes.adding("id", before["id"]))
    let book = result["book"]
    let changed = (book.members ?? []).filter {
      !["updatedAt", "revision"].contains($0.key) && $0.value != before[$0.key]
    }
    let fields = changed.map { $0.key.asWords.lowercased() }.listed(with: "and")
    confirm(
      result,
      changed.isEmpty
        ? "Nothing changed in \(Text(book: book))" : "Changed the \(fields) of \(Text(book: book))",
      fields: [changed.isEmpty ? "unchanged" : "changed"] + book.fields("id", "title"))
  }
}
