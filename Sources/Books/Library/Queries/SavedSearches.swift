import Basics
import BookModel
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

  /// With its tags, author and series as they are called now.
  func filter(named name: String, in library: Library) throws -> BookFilter {
    let known = filters[name] ?? names.first { $0.folded == name.folded }.flatMap { filters[$0] }
    guard var known else {
      let help = filters.isEmpty ? "None is saved." : Suggestion.help(for: name, among: names)
      throw Failure.invalidParameter("saved", "No search is saved as '\(name.excerpt)'. \(help)")
    }
    known.author = try known.author.map { try library.currentName(of: .author, $0) }
    known.series = try known.series.map { try library.currentName(of: .series, $0) }
    known.tag = try known.tag.map { try library.currentName(of: .tag, $0) }
    for tags in [\BookFilter.allTags, \.anyTags, \.notTags] {
      known[keyPath: tags] = try known[keyPath: tags].map { try library.currentName(of: .tag, $0) }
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
