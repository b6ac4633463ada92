import Basics
import JSON

extension Command {
  static var list: Command {
    Command(
      "list", "[WORDS…]", "List books, all or those that pass filters.",
      details:
        "In a pipe each line has \(BookTable.usualKeys.listed(with: "and")), with tabs between.",
      examples: [
        "almanac list --status reading", "almanac list le guin --sort published",
        "almanac list --tag classics --min-rating 4",
        "almanac list --select isbn,title | cut -f 2,3",
      ],
      options: [.limit, .all],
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
      var params = session.params.merging(session.filters)
      let isFiltered = session.words != nil || session.filters != [:]
      let keys =
        params["select"].array.map { (["id"] + $0.map(\.plain)).uniqued { $0 } }
        ?? BookTable.usualKeys
      if !session.wantsJSON { params = params.adding("select", JSON(keys + ["favorite"])) }
      try session.list(
        "listBooks", "books", params.adding("query", JSON(session.words)), noun: "book",
        whenEmpty: isFiltered
          ? "No book fits."
          : "No books yet. almanac add ISBN saves one, and almanac import FILE many.",
        rows: { BookTable($0, keys: keys).rows },
        lines: { BookTable($0, keys: keys).lines(width: $1) })
    }
  }
}
