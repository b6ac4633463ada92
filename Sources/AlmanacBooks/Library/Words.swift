import AlmanacCore

/// Text folded and split into words, the same way for the index, for queries and for sorting.
///
/// Done here rather than by FTS5, whose tokenizers know neither `ø` and `ß` nor that Chinese has
/// no spaces.
struct Words {
  struct Word: Hashable {
    /// Without apostrophes, so that "handmaids" finds "Handmaid's".
    var text: String
    /// A run in a script written without spaces, which may match anywhere.
    var isUnspaced: Bool

    /// As FTS5 sees it: each character of an unspaced run is a token of its own.
    var tokens: String {
      isUnspaced ? text.unicodeScalars.map(String.init).joined(separator: " ") : text
    }
  }

  private enum Kind { case letter, unspaced, apostrophe, sign, separator }

  private(set) var all: [Word] = []
  /// What follows each apostrophe, so that "etranger" finds "L'Étranger".
  private var afterApostrophes: [String] = []

  init(of text: String) {
    let scalars = Array(text.folded.unicodeScalars)
    var index = 0
    func kind(at index: Int) -> Kind {
      index < scalars.count ? Self.kind(of: scalars[index]) : .separator
    }
    func run(of wanted: Kind) -> String {
      var run = ""
      while kind(at: index) == wanted {
        run.unicodeScalars.append(scalars[index])
        index += 1
      }
      return run
    }
    while index < scalars.count {
      switch kind(at: index) {
      case .unspaced:
        all.append(Word(text: run(of: .unspaced), isUnspaced: true))
      case .letter:
        var word = run(of: .letter)
        while kind(at: index) == .apostrophe, kind(at: index + 1) == .letter {
          index += 1
          let part = run(of: .letter)
          word += part
          if part.utf8.count > 1 { afterApostrophes.append(part) }
        }
        // "C++" and "C#" are words; "Romeo+Juliet" is two.
        let signs = run(of: .sign)
        if kind(at: index) != .letter { word += signs }
        all.append(Word(text: word, isUnspaced: false))
      default:
        index += 1
      }
    }
  }

  var spelled: [String] { all.map(\.text) }

  var indexText: String { (all.map(\.tokens) + afterApostrophes).joined(separator: " ") }

  /// The distinct words of a query. More than 64 narrow nothing further, and would cost time.
  var searched: [Word] {
    all.uniqued { $0 }.prefix(64).map {
      Word(text: String($0.text.unicodeScalars.prefix(256)), isUnspaced: $0.isUnspaced)
    }
  }

  /// An FTS5 expression in which every word must match; nil when there is none. Words hold no
  /// quotes, so quoting makes them plain text.
  var matchExpression: String? {
    let phrases = searched.map { "\"\($0.tokens)\"" + ($0.isUnspaced ? "" : "*") }
    return phrases.isEmpty ? nil : phrases.joined(separator: " ")
  }

  private static func kind(of scalar: Unicode.Scalar) -> Kind {
    switch scalar.value {
    case 0x61...0x7A, 0x30...0x39: return .letter
    case 0x27: return .apostrophe
    case 0x23, 0x2B: return .sign
    case ..<0x80: return .separator
    default: break
    }
    let properties = scalar.properties
    switch properties.generalCategory {
    case .lowercaseLetter, .uppercaseLetter, .titlecaseLetter, .modifierLetter, .otherLetter,
      .nonspacingMark, .spacingMark, .decimalNumber, .letterNumber, .otherNumber:
      return isWrittenWithoutSpaces(scalar) ? .unspaced : .letter
    default:
      return properties.isEmojiPresentation ? .unspaced : .separator
    }
  }

  private static func isWrittenWithoutSpaces(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.value {
    case 0x2E80...0x9FFF, 0xF900...0xFAFF, 0x20000...0x3FFFF: true  // Chinese and Japanese
    case 0x1100...0x11FF, 0xAC00...0xD7FF: true  // Korean, which joins particles to its words
    case 0xE00...0xEFF, 0x1000...0x109F, 0x1780...0x17FF: true  // Thai, Lao, Burmese, Khmer
    default: false
    }
  }
}
