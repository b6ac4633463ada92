import Basics

/// A title taken apart, so that `Dune Messiah (Dune, #2)`, `Dune Messiah: A Novel` and
/// `DUNE MESSIAH` have the same main part. Each part is folded, and has no spaces.
package struct TitleParts {
  private(set) var article = ""
  package private(set) var main = ""
  /// What follows a colon, and what stands in brackets at the end.
  private(set) var subtitle = ""
  /// From "Vol. 2", "Part II" or "Book Two".
  package private(set) var volume: String?
  private(set) var edition: String?
  private(set) var series: (name: String, index: Double?)?

  private static let articles: Set = ["the", "a", "an"]
  private static let volumeWords: Set = [
    "vol", "vols", "volume", "volumen", "v", "part", "pt", "parte", "partie", "book", "bk", "libro",
    "livre", "buch", "tome", "tomo", "t", "band", "bd", "teil", "deel", "no", "issue", "том",
    "книга",
  ]

  init(title: String, subtitle given: String?) {
    var bytes = Array(title.utf8.prefix(1000))[...]
    var remarks = [String]()
    while let (before, inside) = Self.bracketedEnding(of: bytes) {
      bytes = before
      if series == nil, let found = Self.series(in: inside) {
        series = found
      } else {
        remarks.insert(String(decoding: inside, as: UTF8.self), at: 0)
      }
    }
    let end = Self.endOfMainTitle(in: bytes)
    var head = String(decoding: bytes[..<end], as: UTF8.self)
    if let comma = bytes[..<end].lastIndex(of: UInt8(ascii: ",")),
      takeEdition(from: String(decoding: bytes[comma..<end], as: UTF8.self))
    {
      head = String(decoding: bytes[..<comma], as: UTF8.self)
    }
    var words = Words(of: head).texts
    if words.count > 1, Self.articles.contains(words[0]) {
      article = words.removeFirst()
    } else if let last = words.last, Self.articles.contains(last),
      head.folded.hasSuffix(", " + last)
    {
      article = words.removeLast()
    }
    // A title that begins "Book 2" is no volume of anything.
    main = (words.first ?? head) + takingVolume(from: words.dropFirst())
    guard end < bytes.endIndex || given != nil || !remarks.isEmpty else { return }
    let rest = [String(decoding: bytes[end...], as: UTF8.self), given ?? ""] + remarks
    words = Words(of: rest.filter { !takeEdition(from: $0) }.joined(separator: " ")).texts
    subtitle = takingVolume(from: words.drop(while: Self.articles.contains))
    if subtitle == "novel" { subtitle = "" }
  }

  /// The digits for `2`, `02`, `ii` or `two`.
  static func number(_ word: String) -> String? {
    (word.utf8.allSatisfy(\.isDigit) ? Int(word) : WrittenNumber.spelled[word]).map(String.init)
  }

  /// Whether `text` only names an edition, as "30th Anniversary Edition" does.
  private mutating func takeEdition(from text: String) -> Bool {
    guard text.utf8.count > 3, case let words = Words(of: text).texts,
      (2...6).contains(words.count),
      words.last == "edition" || words.last == "ed"
    else { return false }
    edition = words.dropLast().joined(separator: " ")
    return true
  }

  /// Joins the words, but for "and", which `&` stands for, and those that name a volume.
  private mutating func takingVolume(from words: ArraySlice<String>) -> String {
    var rest = words
    var text = ""
    while let word = rest.popFirst() {
      if Self.volumeWords.contains(word), let number = rest.first.flatMap(Self.number) {
        volume = volume.map { $0 + "." + number } ?? number
        rest = rest.dropFirst()
      } else if word != "and" {
        text += word
      }
    }
    return text
  }

  private static func bracketedEnding(of bytes: ArraySlice<UInt8>) -> (
    before: ArraySlice<UInt8>, inside: ArraySlice<UInt8>
  )? {
    guard let last = bytes.last, last == UInt8(ascii: ")") || last == UInt8(ascii: "]"),
      let start = bytes.lastIndex(of: UInt8(ascii: last == UInt8(ascii: ")") ? "(" : "[")),
      let end = bytes[..<start].lastIndex(where: { $0 != 0x20 })
    else { return nil }
    return (bytes[...end], bytes[start...].dropFirst().dropLast())
  }

  /// `Dune, #2` or `Dune Book 2`.
  private static func series(in bytes: ArraySlice<UInt8>) -> (name: String, index: Double?)? {
    if let sign = bytes.firstIndex(of: UInt8(ascii: "#")), sign > bytes.startIndex,
      case let digits = bytes[sign...].dropFirst().prefix(while: { $0.isDigit || $0 == 0x2E }),
      !digits.isEmpty
    {
      return (
        String(decoding: bytes[..<sign], as: UTF8.self),
        Double(String(decoding: digits, as: UTF8.self))
      )
    }
    let words = Words(of: String(decoding: bytes, as: UTF8.self)).texts
    guard words.count > 2, volumeWords.contains(words[words.count - 2]),
      let index = words.last.flatMap(number)
    else { return nil }
    return (words.dropLast(2).joined(separator: " "), Double(index))
  }

  private static let separators = [":", "：", " - ", " – ", "—", "; or"].map { Array($0.utf8) }

  private static func endOfMainTitle(in bytes: ArraySlice<UInt8>) -> Int {
    bytes.indices.dropFirst().first { index in
      !bytes[index].lowercased.isLowercaseLetter
        && separators.contains { $0[0] == bytes[index] && bytes[index...].starts(with: $0) }
    } ?? bytes.endIndex
  }
}
