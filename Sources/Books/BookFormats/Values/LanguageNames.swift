import BookModel
import Foundation

/// The names of languages, from ICU. Each table is made when a file first needs it.
enum LanguageNames {
  /// The BCP 47 code.
  static func code(for name: String) -> String? {
    let keyword = name.keyword
    return inEnglishOrItself[keyword] ?? inOtherLanguages[keyword]
  }

  private static let codes =
    Locale.LanguageCode.isoLanguageCodes.map(\.identifier)
    .filter { $0.count == 2 }.sorted() + withoutTwoLetters

  /// The languages that books are often in, of the thousands that have only a three-letter code.
  private static let withoutTwoLetters = [
    "ang", "ast", "enm", "fil", "fro", "gmh", "grc", "non", "yue",
  ]

  private static let inEnglishOrItself: [String: String] = {
    let english = Locale(identifier: "en")
    return table(codes.flatMap { [($0, english), ($0, Locale(identifier: $0))] })
  }()

  /// Where two languages use one word differently, the earlier in this list wins.
  private static let inOtherLanguages = table(
    """
    es fr de pt it nl sv da nb fi pl cs sk hu ro ca gl eu el tr ru uk bg hr sr sl lt lv et is \
    ja zh zh-Hant ko ar he fa hi id vi th
    """.pieces(between: " ").map(Locale.init(identifier:)).flatMap { locale in
      codes.map { ($0, locale) }
    })

  private static func table(_ wanted: [(code: String, locale: Locale)]) -> [String: String] {
    let pairs = wanted.compactMap { code, locale in
      locale.localizedString(forLanguageCode: code).map { ($0.keyword, code) }
    }
    return Dictionary(pairs) { first, _ in first }
  }
}
