import Basics
import JSON

extension Session {
  /// The filters that take a whole name, each with the key of a book that has it.
  private static let namedFilters = [
    "author": "authors", "series": "series", "publisher": "publisher", "allTags": "tags",
    "anyTags": "tags",
  ]
  private static let maxBooksAsked = 2000

  /// The filters, where a part of a name stands for the one name that has it. What is to be changed is never guessed.
  func filters(guessing mayGuess: Bool = true) throws -> JSON {
    let members = try (typedFilters.members ?? []).map { member -> JSON.Member in
      guard let key = Self.namedFilters[member.key] else { return member }
      func whole(_ typed: JSON) throws -> JSON {
        let exact: JSON = .object([
          .init(key == "tags" ? "tag" : member.key, typed), .init("limit", 0),
        ])
        guard try call("listBooks", exact)["total"] == 0 else { return typed }
        return .string(
          try wholeName(for: typed.plain, in: key, filter: member.key, mayGuess: mayGuess))
      }
      return .init(
        member.key, try member.value.array.map { .array(try $0.map(whole)) } ?? whole(member.value))
    }
    return .object(members)
  }

  /// The books that `edit` or `remove` is to take by filter. Nil when they are named instead.
  func chosenByFilter() throws -> JSON? {
    guard typedFilters != [:] else { return nil }
    guard operands.isEmpty else { throw usageError("Name a book or give filters, not both.") }
    return try filters(guessing: false)
  }

  private func wholeName(for typed: String, in key: String, filter: String, mayGuess: Bool) throws
    -> String
  {
    var names = try names(having: typed, in: key)
    let flag = options.first { $0.isFilter && $0.parameter == filter }?.option.flag ?? filter
    if mayGuess, names.count == 1, let name = names.first {
      warn("Taking \(flag) as '\(name)'.")
      return name
    }
    if names.isEmpty, typed.nonBlank != nil,
      let corrected = try call(
        "searchLibrary", ["query": .string(typed), "scope": ["books"], "limit": 0])[
          "correctedQuery"
        ].string
    {
      names = try self.names(having: corrected, in: key)
    }
    if !names.isEmpty {
      let nearest = names.prefix(6).map { "'\($0)'" }.listed(with: "or")
      warn("No book has \(flag) '\(typed.excerpt)'. Did you mean \(nearest)?")
    }
    return typed
  }

  /// The values of a book's `key` in which each typed word starts a word.
  func names(having typed: String, in key: String) throws -> [String] {
    let words = typed.nameWords
    var names: [String] = []
    let params: JSON = ["query": .string(typed), "select": [.string(key)]]
    try forEachPage(of: "listBooks", "books", params, limit: Self.maxBooksAsked) { page in
      names += page["books"].items.flatMap { $0[key].array ?? [$0[key]] }.compactMap(\.string)
    }
    return names.uniqued(by: \.folded).filter { name in
      let parts = name.nameWords
      return !words.isEmpty && words.allSatisfy { word in parts.contains { $0.hasPrefix(word) } }
    }
  }
}

extension String {
  /// As names are compared: folded, and without punctuation.
  var nameWords: [String] {
    folded.filter { $0 != "'" && $0 != "’" }.split { !$0.isLetter && !$0.isNumber }.map(String.init)
  }
}
