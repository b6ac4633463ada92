import BookModel

/// A reference in the terms of the Citation Style Language. Each format of bibliography is read into one, and
/// written from one.
struct CSLItem {
  enum Value: Equatable {
    case text(RichText)
    case names([CitedName])
    /// Keywords, or notes.
    case list([String])
    case date(CitedDate)

    static func plain(_ text: String) -> Value { .text(RichText(plain: text)) }
  }

  static let dateVariables: Set = [
    "issued", "accessed", "original-date", "event-date", "submitted", "available-date",
  ]
  static let nameVariables = """
    author editor translator illustrator narrator container-author collection-editor chair compiler composer \
    contributor curator director editorial-director executive-producer guest host interviewer organizer \
    original-author performer producer recipient reviewed-author script-writer series-creator
    """.pieces(between: " ")
  static let textVariables = """
    title title-short container-title container-title-short publisher publisher-place edition collection-title \
    collection-number volume volume-title issue page page-first number chapter-number number-of-pages \
    number-of-volumes part-number part-title supplement-number printing-number section division genre medium \
    version status event event-title event-place original-title original-publisher original-publisher-place \
    reviewed-title reviewed-genre authority jurisdiction archive archive_location archive_collection archive-place \
    call-number source dimensions scale references ISBN ISSN DOI PMID PMCID language abstract note URL
    """.pieces(between: " ")
  /// Begins the name of a field that CSL has no variable for. Such a field is kept in `extra`.
  static let customPrefix = "custom:"

  var type = ItemType.book
  var values: [String: Value] = [:]

  func rich(_ variable: String) -> RichText? {
    if case .text(let text) = values[variable] { text } else { nil }
  }
  func text(_ variable: String) -> String? { rich(variable)?.plain }
  func names(_ variable: String) -> [CitedName] {
    if case .names(let names) = values[variable] { names } else { [] }
  }
  func list(_ variable: String) -> [String] {
    if case .list(let list) = values[variable] { list } else { [] }
  }
  func date(_ variable: String) -> CitedDate? {
    if case .date(let date) = values[variable] { date } else { nil }
  }

  /// Lists grow. A second text is joined to the first by `separator`, or without one is dropped.
  mutating func add(_ value: Value, as variable: String, separator: String? = nil) {
    switch (values.removeValue(forKey: variable), value) {
    case (nil, _): values[variable] = value
    case (.names(var old)?, .names(let new)):
      old += new
      values[variable] = .names(old)
    case (.list(var old)?, .list(let new)):
      old += new
      values[variable] = .list(old)
    case (.text(var old)?, .text(let new)):
      if let separator, old != new { old.parts += [.text(separator)] + new.parts }
      values[variable] = .text(old)
    case (let old?, _): values[variable] = old
    }
  }

  /// What Almanac calls those who are listed under `variable`.
  static func role(of variable: String) -> String {
    ["collection-editor": "series editor", "container-author": "book author"][variable]
      ?? variable.replacing("-", with: " ")
  }

  static func variable(ofRole role: String) -> String {
    let role = role.lowercased()
    return ["series editor": "collection-editor", "book author": "container-author"][role]
      ?? role.replacing(" ", with: "-")
  }
}
