import Basics
import JSON

extension Command {
  static var savedSearches: [Command] { [listSaved, removeSaved] }

  private static var listSaved: Command {
    Command(
      "saved", "", "List the saved searches, with their numbers of books.",
      details:
        "Make one with the option --save of almanac list, and use it with the filter --saved.",
      examples: ["almanac saved"]
    ) { session in
      let result = try session.call("listSections", ["groupBy": "saved"])
      let searches = result["sections"].items
      session.show(result, rows: searches.map { $0.fields("name", "total") }) {
        searches.isEmpty
          ? Text("No saved searches. almanac list FILTERS --save NAME makes one.", .dim).wrapped(
            to: $0)
          : counts(searches, heading: "search", width: $0)
      }
    }
  }

  private static var removeSaved: Command {
    Command(
      "saved remove", "NAME", "Forget a saved search. Its books stay.",
      examples: ["almanac saved remove holiday"],
      completion: .searches
    ) { session in
      let name = try session.requiredWords()
      // For its error, which names the nearest.
      try session.call("listBooks", ["saved": .string(name), "limit": 0])
      let result = try session.setSavedSearch(name, to: nil)
      session.confirm(result, "Forgot the search \(name, .bold).", fields: ["removed", name])
    }
  }
}

extension Session {
  /// A filter that uses a saved search is saved with that one's parts.
  @discardableResult
  func setSavedSearch(_ name: String, to filter: JSON?) throws -> JSON {
    let searches = try call("getSettings")["settings"]["savedSearches"].members ?? []
    var others = JSON.object(searches.filter { $0.key.folded != name.folded })
    if let filter {
      let base = searches.first { $0.key.folded == filter["saved"].string?.folded }?.value ?? [:]
      if let clash = filter.members?.first(where: { base.member($0.key) != nil }) {
        throw usageError(
          "The saved search has '\(clash.key)' already, so give all the filters anew.")
      }
      others = others.adding(name, base.merging(filter.removing(["saved"])))
    }
    return try call("updateSettings", ["savedSearches": others])
  }
}
