import Basics
import Database
import JSON

/// Filters that the user has named. They are a setting, which the filter `saved` reads.
package struct SavedSearches: Sendable, Equatable {
  package static let settingName = "savedSearches"
  private static let maxCount = 200

  private(set) var filters: [String: BookFilter] = [:]

  package init() {}

  init(readingFrom db: Connection) throws {
    let stored = try db.all("SELECT value FROM setting WHERE name = \(Self.settingName)") {
      $0.bytes(0)
    }
    self = stored.first.flatMap { try? Self.schema.decode(JSON(parsing: $0)) } ?? SavedSearches()
  }

  var names: [String] { filters.keys.sorted { ($0.folded, $0) < ($1.folded, $1) } }

  func filter(named name: String) throws -> BookFilter {
    let known = filters[name] ?? names.first { $0.folded == name.folded }.flatMap { filters[$0] }
    guard let known else {
      let help = filters.isEmpty ? "None is saved." : Suggestion.help(for: name, among: names)
      throw Failure.invalidParameter("saved", "No search is saved as '\(name.excerpt)'. \(help)")
    }
    return known
  }

  package static let schema = Schema<SavedSearches>(
    ["type": "object", "additionalProperties": ["type": "object"]],
    expected:
      "an object of up to \(maxCount) names, each with a filter that narrows, and has neither `ids` nor `saved`",
    decode: { json in
      guard let members = json.members, members.count <= maxCount else { return nil }
      var searches = SavedSearches()
      for member in members {
        let filter = try Mismatch.under(member.key) { try Schema.bookFilter.decode(member.value) }
        // An id means another book on another machine.
        guard let name = member.key.cleaned.nonBlank, filter.narrows, filter.ids == nil,
          filter.saved == nil
        else { return nil }
        searches.filters[name] = filter
      }
      return searches
    },
    encode: { searches in
      .object(searches.filters.sorted { $0.key < $1.key }.map { .init($0, $1.givenParts) })
    })
}

extension BookFilter {
  fileprivate var givenParts: JSON {
    let given = Self.fields.filter { $0.encode(self) != $0.encode(BookFilter()) }
    return .object(given.map { .init($0.name, $0.encode(self)) })
  }
}
