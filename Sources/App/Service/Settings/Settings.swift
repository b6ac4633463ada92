import Basics
import BookModel
import Catalogues
import Database
import JSON
import Library
import Networking
import Weather

/// The user's defaults for parameters that a request leaves out.
package struct Settings: Sendable, Equatable {
  package var sort = BookSort.title
  package var favoritesFirst = false
  package var units = Units.metric
  package var unitOverrides = UnitOverrides()
  package var language = "en"
  package var dateFormat: String?
  package var bookSource = SourceChoice.auto
  package var weatherSource = SourceChoice.auto
  package var ignoresArticles = false
  package var collation: String?
  /// Of this year, once `inYear` has said which that is.
  package var readingGoal: Int?
  package var readingGoals: [Int: Int] = [:]
  package var disabledSources: [String] = []

  package var automaticBackups = true
  package var savedSearches = SavedSearches()

  package init() {}

  /// Those that are about the library, and so are the same on all its machines.
  static let sharedNames = [
    "readingGoals", "ignoreArticles", "collation", "disabledSources", SavedSearches.settingName,
  ]

  package static let fields =
    ownFields + UnitOverrides.fields.map { Field($0, of: \Settings.unitOverrides) }

  private static let ownFields: [Field<Settings>] = [
    Field("sort", \.sort, .choice, "The order of book lists."),
    Field("favoritesFirst", \.favoritesFirst, .boolean, "Whether favourites head book lists."),
    Field("units", \.units, .choice, "Metric is °C, km/h and mm; imperial is °F, mph and in."),
    Field(
      "language", \.language, .languageTag,
      "The language of weather dates and descriptions, and of the editions that a search prefers."),
    Field(
      "dateFormat", \.dateFormat, Schema.dateFormat.nullable,
      "A Unicode date pattern for the time of the current reading; null for the locale's own."),
    Field("bookSource", \.bookSource, .bookSource, "Where books are looked up."),
    Field(
      "weatherSource", \.weatherSource, .weatherSource, "Where places and forecasts come from."),
    Field(
      "ignoreArticles", \.ignoresArticles, .boolean,
      "Whether titles sort without their article, in the book's language: The Hobbit under H."),
    Field(
      "collation", \.collation, Schema.languageTag.nullable,
      "The language whose alphabet orders titles, authors and tags, such as `sv`; null for none."),
    Field(
      "readingGoal", \.readingGoal, Schema.integer(1...100_000).nullable,
      "The books to read in this year, for `readingStats`; null for none."),
    Field(
      "readingGoals", \.readingGoals, .goals,
      "The goal of each year that has one, as `{\"2026\": 20}`."),
    Field(
      "disabledSources", \.disabledSources, .array(.bookSourceID),
      "The book sources that are never asked."),
    Field(
      "automaticBackups", \.automaticBackups, .boolean,
      "Whether a daily copy of the library is kept in `backups`."),
    Field(
      SavedSearches.settingName, \.savedSearches, SavedSearches.schema,
      "By name, a filter of `listBooks`, for the filter `saved`."),
  ]

  /// A goal that Almanac 1.1 stored has no year, and is the current one's until a goal is set.
  package func inYear(_ year: Int) -> Settings {
    var settings = self
    settings.readingGoal = readingGoals[year] ?? readingGoal
    settings.readingGoals[year] = settings.readingGoal
    return settings
  }

  /// A nil `source` stands for the setting.
  func lookupOptions(source: SourceChoice? = nil) -> LookupOptions {
    LookupOptions(source: source ?? bookSource, disabled: disabledSources, language: language)
  }

  package init(readingFrom db: Connection) throws {
    try db.forEach("SELECT name, value FROM setting") { row in
      let name = row.string(0)
      // A value that a later version added leaves the default in force here, and stays stored.
      try? Self.fields.first { $0.name == name }?.assign(&self, JSON(parsing: row.bytes(1)))
    }
  }

  /// The names of those that the user has set, even if to the default.
  package static func chosen(in db: Connection) throws -> [String] {
    let stored = try db.all("SELECT name FROM setting") { $0.string(0) }
    return fields.map(\.name).filter {
      stored.contains($0) || $0 == "readingGoal" && stored.contains("readingGoals")
    }
  }

  /// Applies `edit` to the stored settings. `resets` has the name of each one that it sets, with
  /// whether that is only back to the default.
  package static func update(
    in transaction: Transaction, activity: Activity, year: Int, resets: [String: Bool],
    _ edit: (inout Settings) throws -> Void
  ) throws -> Settings {
    let before = try Settings(readingFrom: transaction.db).inYear(year)
    var (after, resets) = (before, resets)
    try edit(&after)
    if resets["readingGoal"] != nil || resets["readingGoals"] != nil {
      if resets["readingGoal"] != nil,
        after.readingGoal != before.readingGoal || resets["readingGoals"] == nil
      {
        after.readingGoals[year] = after.readingGoal
      }
      after.readingGoal = after.readingGoals[year]
      resets["readingGoal"] = true
      resets["readingGoals"] = after.readingGoals.isEmpty
    }
    for field in fields {
      guard let isReset = resets[field.name] else { continue }
      try transaction.db.run(
        isReset
          ? "DELETE FROM setting WHERE name = \(field.name)"
          : "REPLACE INTO setting VALUES (\(field.name), \(field.encode(after).text))")
    }
    if after != before { transaction.touch(.settings, id: nil) }
    if (after.ignoresArticles, after.collation) != (before.ignoresArticles, before.collation) {
      try SortRules.adopt(
        ignoresArticles: after.ignoresArticles, collation: after.collation, in: transaction.db,
        activity: activity)
      transaction.touch(.books, id: nil)
    }
    return after
  }
}

extension Schema where Value == Settings {
  package static let settings = object(Settings.fields)
    .named("Settings", "The defaults of the parameters of the same names.")
}

extension Schema where Value == SourceChoice {
  package static let bookSource = choice(among: BookSources.all)
  package static let weatherSource = choice(among: WeatherSources.all)
}

extension Schema where Value == String {
  package static let bookSourceID = oneOf(BookSources.all.map(\.id))
    .named("BookSource", "A service that books are looked up in.")
}

extension Schema where Value == [Int: Int] {
  fileprivate static let goals = Schema(
    ["type": "object", "additionalProperties": ["type": "integer"]],
    expected: "an object of years and numbers of books",
    decode: { json in
      let pairs = (json.members ?? []).compactMap { member in
        Int(member.key).flatMap { year in member.value.int.map { (year, $0) } }
      }.filter { (1...9999).contains($0) && (1...100_000).contains($1) }
      return pairs.count == json.members?.count ? Dictionary(pairs) { $1 } : nil
    },
    encode: {
      .object($0.sorted { $0.key < $1.key }.map { .init(String($0.key), .integer($0.value)) })
    })
}
