import Basics

/// The articles that a title may begin with, folded, by language.
enum Articles {
  private static let byLanguage: [String: Set<Substring>] = [
    "af": "die", "ca": "el els la les l' un una", "da": "den det de en et",
    "de": "der die das des dem den ein eine einer eines einem einen",
    "el": "ο η το οι τα ενας μια ενα",
    "en": "the a an", "eo": "la", "es": "el la lo los las un una unos unas",
    "fr": "le la les l' un une des", "gl": "o a os as un unha", "hu": "a az egy",
    "it": "il lo la i gli le l' un uno una un'", "nb": "den det de en ei et",
    "nl": "de het een", "nn": "den det dei ein ei eit", "no": "den det de en ei et",
    "pt": "o a os as um uma uns umas", "ro": "un o", "sv": "den det de en ett",
  ].mapValues { Set($0.split(separator: " ")) }

  static let languages = Array(byLanguage.keys)

  /// The title without its article. A title that is only an article stays whole.
  static func dropping(from title: String, languages: [String]) -> String {
    let scalars = title.unicodeScalars.drop {
      $0.properties.isQuotationMark || "¿¡".unicodeScalars.contains($0)
    }
    guard let end = scalars.prefix(8).firstIndex(where: { $0.isSpace || $0 == "'" || $0 == "’" })
    else { return title }
    let word = String(scalars[...end]).folded.trimmed
    let isArticle = languages.contains {
      byLanguage[$0.baseLanguage]?.contains(word[...]) == true
    }
    return isArticle ? String(scalars[end...].dropFirst()).nonBlank ?? title : title
  }
}
