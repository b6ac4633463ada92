import Basics

/// The words for the weather in one language. Another language needs one more phrasebook, and its
/// line in `phrasebook(for:)`; the compiler sees that no phrasebook is incomplete.
protocol Phrasebook: Sendable {
  var rain: String { get }
  var snow: String { get }

  /// `kind` is `rain` or `snow`.
  func falling(_ kind: String, from time: String) -> String
  func falling(_ kind: String, until time: String) -> String
  func falling(_ kind: String, untilAtLeast time: String) -> String
  func dry(untilAtLeast time: String) -> String
  func description(of sky: Sky) -> String
}

/// English for a language that has no phrasebook.
func phrasebook(for language: String) -> any Phrasebook {
  switch language.baseLanguage {
  case "de": German()
  case "es": Spanish()
  case "fr": French()
  case "it": Italian()
  case "ja": Japanese()
  case "nl": Dutch()
  case "pl": Polish()
  case "pt": Portuguese()
  case "ru": Russian()
  case "zh" where asksForTraditionalScript(language): TraditionalChinese()
  case "zh": SimplifiedChinese()
  default: English()
  }
}

/// A tag's script comes before its region, and decides if it is there.
private func asksForTraditionalScript(_ language: String) -> Bool {
  let qualifier = language.lowercased().split(separator: "-").dropFirst().first
  return ["hant", "tw", "hk", "mo"].contains(qualifier)
}
