import BookModel

/// The words that people and other programs use for a status, a yes or a language.
enum Vocabulary {
  static func status(_ text: String) -> Book.Status? { statuses[text.keyword] }

  /// Nil for a word that names none, or two.
  static func format(_ text: String) -> Book.Format? {
    let found = Set(
      text.folded.pieces(between: " ,;/|()-_").compactMap { formats[$0] }
        + [formats[text.keyword]].compactMap(\.self))
    return found.count == 1 ? found.first : nil
  }

  static func flag(_ text: String) -> Bool? { flags[text.keyword] }

  /// What is written in a cell to say that there is nothing to write.
  static func isPlaceholder(_ text: String) -> Bool {
    text.utf8.count <= 8 && placeholders.contains(text.lowercased())
  }

  static func isFavoritesShelf(_ name: String) -> Bool {
    (9...10).contains(name.utf8.count) && ["favorites", "favourites"].contains(name.lowercased())
  }

  /// The first language of `English, French` or `Greek (Ancient)`, and whether that is all it says.
  static func firstLanguage(in text: String) -> (tag: String, isWhole: Bool)? {
    if let (name, remark) = text.bracketedEnding, let code = LanguageNames.code(for: remark + name)
    {
      return (code, true)
    }
    let names = text.pieces(between: ",;/|&+(").flatMap { $0.pieces(around: " and ") }
    return names.first.flatMap(language).map { ($0, names.count == 1) }
  }

  static func isBookType(_ type: String) -> Bool {
    ["book", "books", "ebook", "audiobook", "comic", "manga"].contains(type.keyword)
  }

  /// The BCP 47 tag for a code, or for a language's name in any widely used language.
  static func language(_ text: String) -> String? {
    LanguageCode.tag(for: text) ?? LanguageCode.tag(for: text.keyword)
      ?? LanguageNames.code(for: text)
  }

  private static let placeholders: Set = [
    "-", "--", "–", "—", "?", "[]", "n/a", "#n/a", "nan", "null", "none", "unknown", "unrated",
  ]

  private static let statuses: [String: Book.Status] = meanings([
    .toRead:
      "toread wanttoread tbr planned plantoread unread notread notstarted notbegun pendiente "
      + "porleer alire ungelesen daleggere",
    .reading: "reading currentlyreading inprogress started leyendo encours inlettura lendo",
    .paused: "paused onhold pausado enpause pausiert",
    .read: "read finished done completed complete leido terminado lu gelesen letto lido gelezen",
    .abandoned: "abandoned didnotfinish dnf dropped stoppedreading gaveup abandonado abandonne "
      + "abgebrochen",
  ])

  private static let formats: [String: Book.Format] = meanings([
    .hardcover:
      "hardcover hardback hardbound librarybinding leatherbound boardbook tapadura relie gebunden gebundeneausgabe rilegato capadura gebonden",
    .paperback:
      "paperback softcover softback massmarket tapablanda bolsillo broche poche taschenbuch broschiert brossura",
    .ebook:
      "ebook kindle nook kobo epub pdf mobi digital electronic libroelectronico livrenumerique",
    .audiobook: "audiobook audio audible audiocd mp3 audiolibro livreaudio horbuch luisterboek",
  ])

  private static let flags: [String: Bool] = meanings([
    true: "true yes y x 1 si sim oui ja wahr vrai verdadero ✓ ✔ ✅ ★ ⭐ ❤ ♥",
    false: "false no n 0 non nein nao nee falsch faux falso",
  ])

  private static func meanings<Meaning>(_ words: [Meaning: String]) -> [String: Meaning] {
    let pairs = words.flatMap { meaning, list in list.pieces(between: " ").map { ($0, meaning) } }
    return Dictionary(pairs) { first, _ in first }
  }
}
