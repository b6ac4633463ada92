import Basics

/// Text folded and split into words, the same way for the index, for queries and for sorting.
///
/// Done here rather than by FTS5, whose tokenizers know neither `ø` and `ß` nor that Chinese has
/// no spaces.
package struct Words {
  package struct Word: Hashable {
    package let text: String

    package init(text: String) { self.text = text }

    /// A run in a script written without spaces, which may match anywhere.
    package var isUnspaced: Bool { text.unicodeScalars.first.map(Words.kind) == .unspaced }

    package var start: Word { Word(text: String(text.unicodeScalars.prefix(4))) }

    /// As FTS5 sees it: each character of an unspaced run is a token of its own.
    package var tokens: String {
      isUnspaced ? text.unicodeScalars.map(String.init).joined(separator: " ") : text
    }
  }

  private enum Kind { case letter, unspaced, apostrophe, sign, separator }

  /// The words in UTF-8, with one space between them. They have no apostrophes, so that
  /// "handmaids" finds "Handmaid's".
  private(set) var spelled: [UInt8] = []
  /// Where each apostrophe was, so that "etranger" finds "L'Étranger" too.
  private var apostrophes: [Int] = []
  private var hasUnspaced = false

  package init(of text: String) {
    if let plain = Self.plainWords(in: text) {
      spelled = plain
      return
    }
    let folded = text.folded
    spelled.reserveCapacity(folded.utf8.count)
    var previous = Kind.separator
    var signs = 0
    for scalar in folded.unicodeScalars {
      var kind = Self.kind(of: scalar)
      switch (previous, kind) {
      case (.letter, .letter), (.unspaced, .unspaced), (.letter, .apostrophe): break
      case (.apostrophe, .letter): apostrophes.append(spelled.count)
      // "C++" and "C#" are words; "Romeo+Juliet" is two.
      case (.letter, .sign), (.sign, .sign): signs = previous == .sign ? signs + 1 : 1
      case (_, .letter), (_, .unspaced):
        if previous == .sign, kind == .letter { spelled.removeLast(signs) }
        if !spelled.isEmpty { spelled.append(0x20) }
        hasUnspaced = hasUnspaced || kind == .unspaced
      default: kind = .separator
      }
      previous = kind
      guard kind != .separator, kind != .apostrophe else { continue }
      if scalar.isASCII { spelled.append(UInt8(ascii: scalar)) } else { spelled += scalar.utf8 }
    }
  }

  /// A one-pass fast path for ASCII without apostrophes or signs, which most text is.
  private static func plainWords(in text: String) -> [UInt8]? {
    text.withBytes { bytes in
      guard bytes.allSatisfy({ $0 < 0x80 && $0 != 0x27 && $0 != 0x23 && $0 != 0x2B }) else {
        return nil
      }
      return Array(unsafeUninitializedCapacity: bytes.count) { words, count in
        var isInWord = false
        for byte in bytes {
          let isKept = byte.isDigit || byte.lowercased.isLowercaseLetter
          defer { isInWord = isKept }
          guard isKept || isInWord else { continue }
          words[count] = isKept ? byte.lowercased : 0x20
          count += 1
        }
        if !isInWord, count > 0 { count -= 1 }
      }
    }
  }

  package var texts: [String] {
    spelled.split(separator: 0x20).map { String(decoding: $0, as: UTF8.self) }
  }

  package var all: [Word] { texts.map(Word.init) }

  package var indexText: String {
    var text =
      hasUnspaced
      ? all.map(\.tokens).joined(separator: " ") : String(decoding: spelled, as: UTF8.self)
    for (start, end) in zip(apostrophes, apostrophes.dropFirst() + [spelled.count]) {
      let part = spelled[start..<end].prefix { $0 != 0x20 }
      if part.count > 1 { text += " " + String(decoding: part, as: UTF8.self) }
    }
    return text
  }

  /// The distinct words of a query. More than 64 narrow nothing further, and would cost time.
  package var searched: [Word] {
    all.uniqued { $0 }.prefix(64).map {
      Word(text: String($0.text.unicodeScalars.prefix(256)))
    }
  }

  package static func isUnspaced(_ scalar: Unicode.Scalar) -> Bool { kind(of: scalar) == .unspaced }

  package static func isSeparator(_ scalar: Unicode.Scalar) -> Bool {
    kind(of: scalar.isASCII ? Unicode.Scalar(UInt8(ascii: scalar).lowercased) : scalar)
      == .separator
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
