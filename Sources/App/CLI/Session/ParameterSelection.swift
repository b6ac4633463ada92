import RPC

/// Which of a method's parameters a command takes as options.
struct ParameterSelection: Sendable {
  private let method: String
  private let isChosen: @Sendable (String) -> Bool
  private let help: [String: String]
  private var areFilters = false

  /// `help` replaces those descriptions that speak of the protocol.
  init(_ method: String, only names: Set<String>, help: [String: String] = [:]) {
    self.method = method
    self.help = help
    isChosen = { names.contains($0) }
  }

  /// A parameter that the method gains becomes an option too.
  init(_ method: String, allBut names: Set<String>, help: [String: String] = [:]) {
    let omitted = names.union([Parameters.progressTokenName, Parameters.snapshotName])
    self.method = method
    self.help = help
    isChosen = { !omitted.contains($0) }
  }

  /// The filters of `listBooks`, which other methods take as `where`. `--tag` and `--status` may be
  /// repeated, so they stand for the lists.
  static var filters: ParameterSelection { filters(allBut: []) }

  static func filters(allBut omitted: Set<String>) -> ParameterSelection {
    var filters = ParameterSelection(
      "listBooks",
      allBut: omitted.union([
        "query", "tag", "status", "sort", "descending", "favoritesFirst", "select", "limit",
        "offset", "where",
      ]),
      help: [
        "field": "Where to look for the words.", "ids": "This book.", "saved": "A saved search.",
        "author": "An author, or a part of the name.",
        "series": "A series, or a part of its name.",
        "publisher": "A publisher, or a part of its name.",
        "language": "A language tag. pt takes in pt-BR.",
        "allTags": "Has this tag, and any other that is given.",
        "anyTags": "Has one of these tags.",
        "notTags": "Has none of these tags.", "statuses": "Has one of these statuses.",
      ])
    filters.areFilters = true
    return filters
  }

  static func filters(only names: Set<String>) -> ParameterSelection {
    var chosen = ParameterSelection("listBooks", only: names, help: filters.help)
    chosen.areFilters = true
    return chosen
  }

  func options(in methods: MethodTable) throws -> [ParameterOption] {
    try methods.method(named: method).body.parameters.declarations.filter { isChosen($0.name) }
      .map { ParameterOption($0, help: help[$0.name], isFilter: areFilters) }
  }
}
