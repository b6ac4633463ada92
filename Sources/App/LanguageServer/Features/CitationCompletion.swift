import Basics
import BookFormats
import JSON
import Library

enum CitationCompletion {
  private static let maxItems = 50

  static func list(at position: JSON, in document: TextDocument, library: Library) throws -> JSON {
    let positions = Positions(in: document.text)
    let cursor = try positions.offset(of: position)
    // With a letter at the cursor, a key that is still empty is scanned like any other.
    var text = document.text
    text.replace(cursor..<cursor, with: "x")
    guard
      let citation = document.syntax.scan(text).citations.first(where: { $0.range.contains(cursor) }
      ),
      cursor - citation.range.lowerBound <= 200
    else { return ["isIncomplete": false, "items": []] }
    let start = citation.range.lowerBound
    let typed = text[start..<cursor]
    let items = try library.ids(completing: typed, limit: maxItems).enumerated().map {
      rank, id -> JSON in
      let book = try library.book(id: id)
      let key = try library.citationKey(of: book, isAllowed: document.syntax.allows)
      let (spelling, replacesMark) = document.syntax.spelling(of: key, in: citation.form)
      let summary = [try book.shortReference(in: library).excerpt, book.title.excerpt].filter {
        !$0.isEmpty
      }
      let label = "\(key)  \(summary.joined(separator: ", "))"
      let (before, title, after) = book.reference
      let item: JSON = [
        "label": .string(isSubsequence(typed, of: label) ? label : "\(label) (\(typed))"),
        "kind": 18, "documentation": .string("\(before) \(title). \(after)".trimmed),
        // Clients filter again, some by prefix. Whatever the search found must pass.
        "filterText": .string("\(typed) \(label)"), "sortText": .string(rank.padded(2)),
        "textEdit": positions.edit(start..<cursor, to: spelling),
      ]
      return replacesMark
        ? item.adding("additionalTextEdits", [positions.edit(start - 1..<start, to: "")]) : item
    }
    return ["isIncomplete": true, "items": .array(items)]
  }

  /// Emacs drops an item whose label does not have the typed letters in their order.
  private static func isSubsequence(_ typed: String, of label: String) -> Bool {
    var rest = label.lowercased().unicodeScalars[...]
    return typed.lowercased().unicodeScalars.allSatisfy { letter in
      rest = rest.drop { $0 != letter }
      return rest.popFirst() != nil
    }
  }
}
