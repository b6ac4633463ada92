import Basics

/// Numbers as people and spreadsheets write them.
package enum WrittenNumber {
  /// With a decimal point or a decimal comma.
  package static func decimal(_ text: String) -> Double? {
    if let whole = Int(text) { return Double(whole) }
    guard text.utf8.count <= 40 else { return nil }
    let bytes = text.folded.trimmed.utf8.map { $0 == UInt8(ascii: ",") ? UInt8(ascii: ".") : $0 }
    guard bytes.allSatisfy({ $0.isDigit || ".e+-".utf8.contains($0) }) else { return nil }
    return Double(String(utf8: bytes)).flatMap { $0.isFinite ? $0 : nil }
  }

  /// Also `1,276`, `1.276`, `1 276` and `1276.0`. Never negative.
  package static func whole(_ text: String) -> Int? {
    if let whole = Int(text) { return whole >= 0 ? whole : nil }
    guard text.utf8.count <= 40 else { return nil }
    var groups = text.folded.pieces(between: ",.' ")
    if groups.count > 1, groups.last == "0" || groups.last == "00" { groups.removeLast() }
    let isGrouped =
      groups.count == 1
      || groups.prefix(1).allSatisfy { $0.utf8.count <= 3 }
        && groups.dropFirst().allSatisfy { $0.utf8.count == 3 }
    if isGrouped, let whole = Int(groups.joined()) { return whole >= 0 ? whole : nil }
    return decimal(text).flatMap { $0 >= 0 ? Int(exactly: $0) : nil }
  }

  /// A negative year, from `-700`, `-0044-03-15`, `c. 380 BCE`, `44 v. Chr.` or `前221年`. Of a span, its start.
  package static func yearBC(_ text: String) -> Int? {
    guard text.utf8.count <= 40, text.utf8.contains(where: { !$0.isDigit }) else { return nil }
    let text = text.replacing("−", with: "-").replacing("–", with: "-").folded.trimmed
    let words = String(utf8: text.keyword.utf8.filter { !$0.isDigit })
    let before = String(utf8: text.utf8.prefix { !$0.isDigit })
    let isSigned = before.hasSuffix("-") && ["", "c", "ca"].contains(before.keyword)
    guard
      isSigned || erasBC.contains(words)
        || erasBC.contains(String(words.trimmingPrefix(before.keyword)))
        || erasBC.contains(before.keyword),
      let year = text.utf8.split(whereSeparator: { !$0.isDigit }).first.flatMap({
        Int(String(utf8: $0))
      }), (1...9999).contains(year)
    else { return nil }
    return -year
  }

  private static let erasBC =
    "bc bce bcbc a.C. a.d.C. a.e.c. av.J.-C. avant-J.-C. v.Chr. v.u.Z. f.Kr. p.n.e. до-н.э. г.до-н.э. 前 紀元前 公元前 기원전"
    .keywordSet

  /// Small numbers by their English word or Roman numeral, in lower case.
  static let spelled = Dictionary(
    [
      "one two three four five six seven eight nine ten eleven twelve",
      "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx",
    ].flatMap { zip($0.pieces(between: " "), 1...) }
  ) { first, _ in first }

  /// `320`, `320 pages` or `xii; 320`.
  package static func pages(_ text: String) -> Int? {
    if let pages = whole(text) { return pages }
    let words = text.lowercased().pieces(between: " ;,.").filter { word in
      !isPageWord(word) && !word.utf8.allSatisfy("ivxl".utf8.contains)
    }
    return words.count == 1 ? whole(words[0]) : nil
  }

  package static func isPageWord(_ word: String) -> Bool { pageWords.contains(word.keyword) }

  private static let pageWords = """
    p pp pg pgs page pages pag pags página páginas pagine pagina's pàgines s seiten blz bladzijden
    sidor sider sivua str stron stran strán oldal sayfa с стр страниц σελίδες ページ 頁 页 쪽
    """.keywordSet

  /// Stars out of five, from `4.5`, `4 stars`, `8/10` or `★★★★½`. It may be out of range.
  package static func rating(_ text: String) -> Double? {
    if let rating = decimal(text) { return rating }
    if text.hasSuffix("%") { return decimal(String(text.dropLast())).map { $0 / 20 } }
    if let (score, scale) = text.replacing(" out of ", with: "/").halves(at: "/") {
      guard let score = decimal(score), let scale = decimal(scale),
        [5, 10, 20, 100].contains(scale)
      else { return nil }
      return score * 5 / scale
    }
    if let (score, unit) = text.halves(at: " "), ["star", "stars"].contains(unit.keyword) {
      return decimal(score)
    }
    let worth: [Unicode.Scalar: Double] = [
      "★": 1, "⭐": 1, "*": 1, "½": 0.5, "☆": 0, " ": 0, "\u{FE0F}": 0,
    ]
    let stars = text.unicodeScalars.prefix(20).compactMap { worth[$0] }
    return stars.count == text.unicodeScalars.count ? stars.reduce(0, +) : nil
  }
}
