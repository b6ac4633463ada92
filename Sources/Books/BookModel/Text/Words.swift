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
    package var isUnspaced: Bool { text.unicodeScalars.first.map(Words.kind(of:)) == .unspaced }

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
    // Folding ASCII only lowers its case, which is done on the way.
    let isASCII = text.withBytes { $0.reduce(0, |) < 0x80 }
    var apostrophes: [Int] = []
    var hasUnspaced = false
    spelled = (isASCII ? text : text.folded).withBytes { bytes in
      // A space may come between a letter and a character of an unspaced script.
      Array(unsafeUninitializedCapacity: isASCII ? bytes.count : 2 * bytes.count) { words, end in
        var count = 0
        var previous = Kind.separator
        var signs = 0
        bytes.forEachScalar { scalar, range in
          var kind = Self.kind(of: scalar)
          switch (previous, kind) {
          case (.letter, .letter), (.unspaced, .unspaced), (.letter, .apostrophe): break
          case (.apostrophe, .letter): apostrophes.append(count)
          // "C++" and "C#" are words; "Romeo+Juliet" is two.
          case (.letter, .sign), (.sign, .sign): signs = previous == .sign ? signs + 1 : 1
          case (_, .letter), (_, .unspaced):
            if previous == .sign, kind == .letter { count -= signs }
            if count > 0 { words.put(0x20, at: &count) }
            hasUnspaced = hasUnspaced || kind == .unspaced
          default: kind = .separator
          }
          previous = kind
          guard kind != .separator, kind != .apostrophe else { return }
          for index in range { words.put(bytes[index].lowercased, at: &count) }
        }
        end = count
      }
    }
    self.apostrophes = apostrophes
    self.hasUnspaced = hasUnspaced
  }

  package var texts: [String] {
    spelled.withUnsafeBufferPointer { $0.ranges(between: 0x20).map($0.text) }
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
    kind(of: scalar) == .separator
  }

  @inline(__always)
  private static func kind(of scalar: Unicode.Scalar) -> Kind {
    switch scalar.value {
    case 0x61...0x7A, 0x41...0x5A, 0x30...0x39: .letter
    case 0x27: .apostrophe
    case 0x23, 0x2B: .sign
    case ..<0x80: .separator
    default: kind(beyondASCII: scalar)
    }
  }

  private static func kind(beyondASCII scalar: Unicode.Scalar) -> Kind {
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
