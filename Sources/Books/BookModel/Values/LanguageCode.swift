import Basics
import Foundation

package enum LanguageCode {
  /// Libraries use their own three-letter codes for these languages.
  private static let bibliographic = [
    "alb": "sq", "arm": "hy", "baq": "eu", "bur": "my", "chi": "zh", "cze": "cs", "dut": "nl",
    "fre": "fr", "geo": "ka", "ger": "de", "gre": "el", "ice": "is", "mac": "mk", "mao": "mi",
    "may": "ms", "per": "fa", "rum": "ro", "slo": "sk", "tib": "bo", "wel": "cy",
  ]

  /// The BCP 47 tag for a two- or three-letter code. Nil for anything else, and for "undetermined".
  package static func tag(for code: String) -> String? {
    guard let tag = try? Schema.languageTag.decode(.string(code.trimmed)), tag != "und", tag != "un"
    else { return nil }
    guard tag.count == 3 else { return tag }
    return bibliographic[tag] ?? Locale.LanguageCode(tag).identifier(.alpha2) ?? tag
  }
}
