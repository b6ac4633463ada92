import Basics
import BookModel

/// Tells the rows that people put between their books: rules, totals, averages and headings.
struct FillerRows {
  private static let totalWords = """
    total totals totale totaux totales totaal subtotal sum summe somme suma soma somma gesamt insgesamt razem \
    average averages avg mean median moyenne promedio media durchschnitt schnitt mittelwert gemiddelde średnia \
    count anzahl итого всего среднее 合計 合计 总计 平均 합계 평균
    """.keywordSet
  /// What a total or a heading may be of.
  private static let fillerWords = """
    grand overall of per in for my the so far all year month number book books page pages read reading list rating \
    ratings score length libros leídos páginas de en livres lus des bücher seiten gelesen libri letti pagine livros lidos
    """.keywordSet
  private static let sectionWords = """
    fiction nonfiction poetry fantasy sciencefiction scifi classics novels comics graphicnovels biography biographies \
    audiobooks ebooks wishlist favorites favourites other misc novelas romans romane sachbücher belletristik
    """.keywordSet
  private static let ruleMarks = Set("-=_*:~+.| \t—–─━═".unicodeScalars)

  private let thisYear: Int
  private var counts = (full: 0, lone: 0, loneAfterBlank: 0)

  init(thisYear: Int) { self.thisYear = thisYear }

  /// A row that says nothing: a rule, or the unticked boxes and zeros of formulas that were filled down.
  static func isEmpty(_ cells: [String]) -> Bool {
    cells.allSatisfy { cell in
      cell.unicodeScalars.allSatisfy(ruleMarks.contains) || cell == "0" || cell == "FALSE"
        || cell == "```"
        || cell == "#N/A" || cell == "#DIV/0!"
    } && (cells.count > 1 || cells.first?.utf8.count ?? 0 > 2)
  }

  mutating func observe(_ row: CSVReader.Row) {
    guard Self.loneCell(in: row) != nil else { return counts.full += 1 }
    counts.lone += 1
    if row.isAfterBlank { counts.loneAfterBlank += 1 }
  }

  static func isTotal(_ row: CSVReader.Row) -> Bool {
    let filled = row.cells.compactMap(\.nonBlank)
    guard let label = filled.first, label.utf8.count < 100 else { return false }
    let words = words(of: label)
    return words.contains(where: totalWords.contains)
      && words.allSatisfy { totalWords.contains($0) || fillerWords.contains($0) }
      && (filled.count > 1 || label.has(":"))
  }

  /// A title alone may be a book whose author is not known, so more must show that it is a heading.
  func isHeading(_ row: CSVReader.Row) -> Bool {
    guard let text = Self.loneCell(in: row), counts.full >= counts.lone, text.utf8.count < 200
    else { return false }
    if counts.lone > 1, counts.lone == counts.loneAfterBlank { return true }
    if text.hasSuffix(":")
      || ["# ", "##", "--", "==", "**", "__", "—"].contains(where: text.hasPrefix)
    {
      return true
    }
    if Vocabulary.status(text) != nil || Self.sectionWords.contains(text.keyword) { return true }
    let years = text.folded.utf8.split { !$0.isDigit }.map { Int(String(utf8: $0)) ?? 0 }
    let words = Self.words(of: text).filter { !Self.fillerWords.contains($0) }
    return years.allSatisfy { $0 >= thisYear - 30 && $0 <= thisYear + 1 } && words.count <= 1
      && words.allSatisfy { WrittenDate.month(named: $0) != nil } && years.count + words.count > 0
  }

  private static func loneCell(in row: CSVReader.Row) -> String? {
    var filled = row.cells.lazy.filter { !$0.utf8.allSatisfy(\.isWhiteSpace) }.makeIterator()
    return filled.next().flatMap { filled.next() == nil ? $0.trimmed : nil }
  }

  private static func words(of text: String) -> [String] {
    text.folded.pieces(between: " :=-/().,*_#0123456789").map(\.keyword).filter { !$0.isEmpty }
  }
}
