import JSON

extension Command {
  static var cite: Command {
    Command(
      "cite", "BOOK…", "Print references in a citation style.",
      details:
        "It needs pandoc, and the CSL styles unless --style is a path. Several BOOKs are ids or citation keys.",
      examples: [
        "almanac cite monte cristo", "almanac cite 1 3 --style ieee --format markdown",
        "almanac cite --tag thesis",
      ],
      completion: .books,
      parameters: [
        .init("formatReferences", only: ["style", "language", "format"]),
        .filters(only: ["allTags", "types"]),
      ]
    ) { session in
      guard !session.operands.isEmpty || session.typedFilters != [:] else {
        throw session.usageError("Name a book, or give --tag or --type.")
      }
      let choice: JSON =
        session.operands.isEmpty
        ? ["where": try session.filters()] : ["ids": try session.namedBooks().asFilter["ids"]]
      let result = try session.call("formatReferences", session.params.merging(choice))
      if session.wantsJSON {
        session.show(result, rows: []) { _ in [] }
      } else {
        session.output.write(document: result["text"].string ?? "")
      }
    }
  }
}
