import BookModel
import Database

extension Words {
  /// The rows of a search table that have every word in one of `columns`; nil when there is no word.
  /// `isScoped` says that the table has other columns too.
  func selection(from table: SQL, columns: [String], isScoped: Bool = false) -> SQL? {
    let words = searched
    guard !words.isEmpty else { return nil }
    // FTS5 takes time for each token of a phrase at each place where it might start. So FTS5 is
    // given only the start of a long phrase, and the rest is looked for in the rows that it finds.
    let phrases = words.map { $0.isUnspaced ? "\"\($0.start.tokens)\"" : "\"\($0.tokens)\"*" }
    // Words hold no quotes, so quoting makes them plain text.
    let all = phrases.joined(separator: " ")
    let expression = isScoped ? "{\(columns.joined(separator: " "))} : (\(all))" : all
    let text: SQL = "\(raw: columns.joined(separator: " || ' | ' || "))"
    let tests = words.filter { $0.isUnspaced && $0.start != $0 }.map {
      "AND instr(\(text), \($0.tokens))" as SQL
    }
    return
      "SELECT rowid FROM \(table) WHERE \(table) MATCH \(expression) \(tests.joined(separator: " "))"
  }

  /// The match of `selection` without the index, on one row's `indexText`.
  func test(of text: SQL) -> SQL? {
    let tests = searched.map { "instr(' ' || \(text), \(" " + $0.tokens))" as SQL }
    return tests.isEmpty ? nil : tests.joined(separator: " AND ")
  }
}
