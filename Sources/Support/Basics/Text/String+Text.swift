import Foundation

extension String {
  /// For loops on hot paths: going through `utf8` is several times slower.
  @inlinable
  package func withBytes<Value>(_ body: (UnsafeBufferPointer<UInt8>) -> Value) -> Value {
    var text = self
    return text.withUTF8(body)
  }

  /// The form in which text is stored: composed (NFC), with line ends as `\n` and no control
  /// character other than that and tab.
  package var cleaned: String {
    // Below U+0300 nothing composes; 0xC2 starts the second block of control characters.
    let isPlain = withBytes {
      $0.allSatisfy { $0 < 0x20 ? $0 == 0x0A || $0 == 0x09 : $0 < 0xCC && $0 != 0x7F && $0 != 0xC2 }
    }
    if isPlain { return self }
    var isClean = true
    withBytes { $0.forEachScalar { scalar, _ in isClean = isClean && scalar.needsNoCleaning } }
    if isClean { return self }
    var kept = UnicodeScalarView()
    var previous: Unicode.Scalar = " "
    var marksInARow = 0
    for scalar in unicodeScalars {
      switch scalar {
      case "\r": kept.append("\n")
      case "\n": if previous != "\r" { kept.append(scalar) }
      case "\t": kept.append(scalar)
      case "\0"..<" ", "\u{7F}"..."\u{9F}": break
      default:
        // Composing sorts each run of marks, in quadratic time. So runs far longer than any
        // language's are cut with an invisible joiner, as in Unicode's stream-safe format (UAX #15).
        marksInARow = scalar.isReorderedMark ? marksInARow + 1 : 0
        if marksInARow > 30 {
          kept.append("\u{34F}")
          marksInARow = 1
        }
        kept.append(scalar)
      }
      previous = scalar
    }
    return String(kept).precomposedStringWithCanonicalMapping
  }

  package var trimmed: String {
    func isVisible(_ byte: UInt8?) -> Bool { (0x21..<0x80).contains(byte ?? 0) }
    if isVisible(utf8.first), isVisible(utf8.last) { return self }
    let scalars = unicodeScalars
    guard let first = scalars.firstIndex(where: { !$0.isSpace }),
      let last = scalars.lastIndex(where: { !$0.isSpace })
    else { return "" }
    let isWhole = first == scalars.startIndex && scalars.index(after: last) == scalars.endIndex
    return isWhole ? self : String(scalars[first...last])
  }

  /// Cleaned and trimmed, or nil when that leaves nothing.
  package var nonBlank: String? {
    let text = cleaned.trimmed
    return text.isEmpty ? nil : text
  }

  /// Trimmed, with one space wherever there was white space.
  package var singleSpaced: String {
    withBytes { bytes in
      var previous: UInt8 = 0x20
      let isPlain = bytes.allSatisfy { byte in
        defer { previous = byte }
        return byte == 0x20 ? previous != 0x20 : byte > 0x20 && byte < 0xC4 && byte != 0xC2
      }
      if isPlain, previous != 0x20 { return self }
      return String(unsafeUninitializedCapacity: bytes.count) { spaced in
        var count = 0
        var isInWord = false
        bytes.forEachScalar { scalar, range in
          let wasInWord = exchange(&isInWord, with: !scalar.isSpace)
          guard isInWord else { return }
          if !wasInWord, count > 0 { spaced.put(0x20, at: &count) }
          for index in range { spaced.put(bytes[index], at: &count) }
        }
        return count
      }
    }
  }

  /// Short and clean enough to quote in a message.
  package var excerpt: String {
    let head = String(unicodeScalars.prefix(200))
    return head.cleaned + (head.utf8.count < utf8.count ? "…" : "")
  }
}

extension Unicode.Scalar {
  /// 0x80 to 0x9F, where Windows-1252 differs from Latin-1.
  private static let windowsLetters = Array(
    "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".unicodeScalars)

  package static func windows1252(_ byte: UInt8) -> Self {
    (0x80..<0xA0).contains(byte) ? Self.windowsLetters[Int(byte - 0x80)] : Self(byte)
  }

  @inlinable package var isSpace: Bool {
    isASCII ? self == " " || ("\t"..."\r").contains(self) : properties.isWhitespace
  }

  /// By its general category, so not a combining mark.
  package var isLetterOrNumber: Bool {
    if isASCII { return UInt8(value).isDigit || UInt8(value).lowercased.isLowercaseLetter }
    switch properties.generalCategory {
    case .uppercaseLetter, .lowercaseLetter, .titlecaseLetter, .modifierLetter, .otherLetter,
      .decimalNumber, .letterNumber, .otherNumber:
      return true
    default: return false
    }
  }

  /// True for common characters that composing never changes, so that a page of text is spared
  /// Foundation's slow pass for a curly quote: the main alphabets, punctuation, symbols and ideographs.
  var needsNoCleaning: Bool {
    switch value {
    case 0x20..<0x7F, 0x09, 0x0A, 0xA0..<0x300, 0x388...0x3FF, 0x400...0x482, 0x2010...0x205E,
      0x2190...0x2328, 0x2500...0x27BF, 0x3000...0x3029, 0x3041...0x3096, 0x30A1...0x30FF,
      0x4E00...0x9FFF, 0xAC00...0xD7A3, 0xFB00...0xFB06:
      true
    default: false
    }
  }

  /// The three Tibetan vowels have no combining class themselves, but their parts do.
  fileprivate var isReorderedMark: Bool {
    value >= 0x300
      && (properties.canonicalCombiningClass != .notReordered || value == 0xF73 || value == 0xF75
        || value == 0xF81)
  }
}

extension UInt8 {
  @inlinable package var isLowercaseLetter: Bool {
    self >= UInt8(ascii: "a") && self <= UInt8(ascii: "z")
  }
  @inlinable package var isUppercaseLetter: Bool {
    self >= UInt8(ascii: "A") && self <= UInt8(ascii: "Z")
  }
  @inlinable package var lowercased: UInt8 { (self | 0x20).isLowercaseLetter ? self | 0x20 : self }
  @inlinable package var isDigit: Bool { self >= UInt8(ascii: "0") && self <= UInt8(ascii: "9") }
}

extension [UInt8] {
  /// Of UTF-8.
  package static let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]
}

extension String {
  /// Whether this has the shape of an `http` or `https` URL. It needs no libcurl, which has the
  /// last word when the URL is used.
  package var isWebURL: Bool {
    let start = utf8.prefix(7).map(\.lowercased)
    guard let scheme = ["http:/", "https:/"].first(where: { start.starts(with: $0.utf8) }) else {
      return false
    }
    let host = utf8.dropFirst(scheme.utf8.count).drop { $0 == UInt8(ascii: "/") }
      .prefix { !"/?#".utf8.contains($0) }
    return !host.isEmpty && !host.contains(0x20) && !utf8.contains { $0 < 0x20 }
  }
}
