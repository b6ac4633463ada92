import Basics
import BookModel

/// Values as cataloguers write them.
enum CatalogueText {
  private static let abbreviations =
    "al aufl ausg cie co corp ed eds éd éds etc inc jr ltd rev sr st verl augm corr".keywordSet
  private static let unknowns: Set = ["sl", "sn", "sd"]

  /// Without the ` /`, ` :` or `.` that ends a part of a catalogue entry. The full stop of an
  /// initial or an abbreviation stays.
  static func withoutMarks(_ text: String) -> String? {
    var text = text.cleaned.singleSpaced[...]
    while let last = text.last, " /:;,=".contains(last) { text.removeLast() }
    if text.last == ".", let word = text.dropLast().split(separator: " ").last,
      word.count > 1 || word.allSatisfy(\.isNumber), !word.contains("."),
      !abbreviations.contains(String(word).keyword)
    {
      text.removeLast()
    }
    return String(text).storable
  }

  /// A place or a publisher. Brackets mark what the cataloguer supplied, or could not find out.
  static func imprint(_ text: String) -> String? {
    let name = withoutMarks(text.filter { $0 != "[" && $0 != "]" })
    let key = name?.keyword ?? ""
    let isUnknown =
      unknowns.contains(key)
      || ["notidentified", "nichtermittelbar", "nonidentifie"].contains(where: key.contains)
    return isUnknown ? nil : name
  }

  /// From `1 vol. (534 p.)`, `XII, 339, [1] Seiten` or `290p`: the largest number in a run that
  /// ends in a word for pages.
  static func pages(in extent: String) -> Int? {
    var longest = Int?.none
    var word = ""
    var run = [Int]()
    func endWord() {
      defer { word = "" }
      guard !word.isEmpty else { return }
      if let number = Int(word) { return run.append(number) }
      let lower = word.lowercased()
      if WrittenNumber.isPageWord(word) || ["seit", "stron"].contains(where: lower.hasPrefix) {
        longest = (run + [longest].compactMap { $0 }).max()
      }
      if !lower.allSatisfy("ivxlc".contains) { run = [] }
    }
    for character in extent.prefix(500) {
      let isDigit = character.isASCII && character.isNumber
      if let last = word.last, isDigit != (last.isASCII && last.isNumber) { endWord() }
      if isDigit || character.isLetter { word.append(character) } else { endWord() }
      // `in-8°` is a size.
      if character == "°" { run = [] }
    }
    endWord()
    return longest.flatMap { (1...100_000).contains($0) ? $0 : nil }
  }

  /// The people named in an English statement such as
  /// `by Ann Lee ; translated by Tom Vale and Eva Ruiz`.
  static func people(in statement: String) -> [Book.Contributor] {
    let verbs = [
      ("translat", "translator"), ("edited", "editor"), ("illustrat", "illustrator"),
      ("introduction", "introduction"), ("foreword", "foreword"), ("written", Roles.author),
    ]
    return statement.pieces(between: ";").prefix(10).enumerated().flatMap { index, part in
      let pieces = "- \(part)".pieces(around: " by ")
      let lead = pieces.count > 1 ? pieces[0].lowercased() : "-"
      let role =
        verbs.first { lead.contains($0.0) }?.1 ?? (index == 0 && lead == "-" ? Roles.author : nil)
      guard let role, pieces.count <= 2 else { return [Book.Contributor]() }
      let names = (pieces.count > 1 ? pieces[1] : part).pieces(around: " and ")
        .flatMap { $0.pieces(between: ",&") }.compactMap(withoutMarks)
      // Anything but a plain list of names is more likely misread than not.
      guard names.allSatisfy(isPlainName) else { return [] }
      return names.map { Book.Contributor(name: $0, role: role) }
    }
  }

  private static func isPlainName(_ name: String) -> Bool {
    let words = name.split(separator: " ")
    return (2...5).contains(words.count) && words.count { $0.first?.isUppercase != true } < 2
      && words.first?.first?.isUppercase == true && words.last?.first?.isUppercase == true
      && !name.contains { "[]()".contains($0) || $0.isNumber }
  }
}

extension WrittenSeries {
  /// The number in `15`, `Bd. 3` or `no. 12`. Nil for a shelf mark such as `20-7`.
  static func index(_ text: String) -> Double? {
    guard let text = CatalogueText.withoutMarks(text) else { return nil }
    let number = text.drop { !$0.isNumber && $0 != "-" }
    return WrittenNumber.decimal(String(number)).flatMap { (0..<1e9).contains($0) ? $0 : nil }
  }
}

extension Book {
  /// From `Title : subtitle`.
  mutating func setTitle(_ text: String) {
    let parts = text.pieces(around: " : ").compactMap(CatalogueText.withoutMarks)
    title = parts.first ?? ""
    subtitle = parts.dropFirst().joined(separator: ": ").storable
  }

  /// From `Name ; 15`, or any other way in which people write a series.
  mutating func setSeries(_ text: String) {
    let parts = text.pieces(around: " ; ")
    let written = WrittenSeries(parts.first ?? text)
    series = CatalogueText.withoutMarks(written.name)
    seriesIndex = parts.count > 1 ? WrittenSeries.index(parts[1]) : written.index
  }
}
