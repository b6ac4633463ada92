import Basics
import JSON

extension Command {
  static var list: Command {
    let save = Option(
      "save", "NAME", "Keep these words and filters as a saved search.", completion: .searches)
    return Command(
      "list", "[WORDS…]", "List books, all or those that pass filters.",
      details:
        "In a pipe each line has \(BookTable.usualKeys.listed(with: "and")), with tabs between.",
      examples: [
        "almanac list --status reading", "almanac list le guin --sort published",
        "almanac list --tag classics --min-rating 4",
        "almanac list --status toRead --max-pages 200 --save short", "almanac list --saved short",
        "almanac list --select isbn,title | cut -f 2,3",
      ],
      options: [.limit, .all, save],
      parameters: [
        .init(
          "listBooks", only: ["sort", "descending", "favoritesFirst", "select"],
          help: [
            "sort": "The order, in place of the saved one.",
            "favoritesFirst": "Whether favourites come first.",
            "select": "The columns after the id, such as title,isbn,pages.",
          ]), .filters,
      ]
    ) { session in
      let filter = try session.filters().merging(
        session.words.map { ["query": .string($0)] } ?? [:])
      let isFiltered = filter != [:]
      if let name = session.arguments[save] {
        guard isFiltered, filter["ids"].isNull else {
          throw session.usageError("--save needs some words or a filter other than --id.")
        }
        try session.call("listBooks", filter.adding("limit", 0))
        try session.setSavedSearch(name, to: filter)
        session.warn("Saved the search '\(name)'.")
      }
      var params = session.params.merging(filter)
      let isTable = session.output.isTerminal && !session.wantsJSON
      if isTable, !filter["series"].isNull, params["sort"].isNull {
        params = params.adding("sort", "series")
      }
      let keys =
        params["select"].array.map { (["id"] + $0.map(\.plain)).uniqued { $0 } }
        ?? (isTable ? BookTable.keys(suiting: params) : BookTable.usualKeys)
      if !session.wantsJSON { params = params.adding("select", JSON(keys + ["favorite"])) }
      try session.list(
        "listBooks", "books", params, noun: "book",
        whenEmpty: isFiltered
          ? "No book fits."
          : "No books yet. almanac add ISBN saves one, and almanac import FILE many.",
        rows: { BookTable($0, keys: keys).rows },
        lines: { BookTable($0, keys: keys).lines(width: $1) })
    }
  }
}
