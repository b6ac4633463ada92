import Basics
import BookFormats
import BookModel
import JSON
import Library

/// The reference, with the book's quotes and notes.
enum Hover {
  private static let maxNotes = 20
  private static let longestNote = 1000

  static func content(
    at position: JSON, in document: TextDocument, asMarkdown: Bool, library: Library
  )
    throws -> JSON
  {
    let positions = Positions(in: document.text)
    let cursor = try positions.offset(of: position)
    guard let citation = document.syntax.scan(document.text).citation(at: cursor..<cursor),
      let id = try library.id(citationKey: citation.key)
    else { return .null }
    func shown(_ text: String) -> String {
      let text = text.singleSpaced
      let start = String(text.unicodeScalars.prefix(longestNote))
      return (asMarkdown ? MarkdownWriter.line(start) : start) + (start == text ? "" : "…")
    }
    let (before, title, after) = try library.book(id: id).reference
    let emphasis = asMarkdown ? "*" : ""
    var paragraphs = [
      "\(shown(before)) \(emphasis)\(shown(title))\(emphasis). \(shown(after))".trimmed
    ]
    var unshown = 0
    for kind in [Note.Kind.quote, .note] {
      let page = try library.noteIDs(
        NoteFilter(bookID: id, kind: kind), window: Window(limit: maxNotes, offset: 0))
      unshown += page.total - page.items.count
      for note in try page.items.map(library.note(id:)) {
        guard let text = note.text.map(shown) else { continue }
        let place =
          (note.page.map { "p. \($0)" } ?? note.location.map(shown)).map { " (\($0))" } ?? ""
        paragraphs.append((kind == .note ? text : asMarkdown ? "> " + text : "“\(text)”") + place)
        if let comment = note.comment { paragraphs.append(shown(comment)) }
      }
    }
    if unshown > 0 { paragraphs.append("And \(unshown) more.") }
    return [
      "contents": [
        "kind": asMarkdown ? "markdown" : "plaintext",
        "value": .string(paragraphs.joined(separator: "\n\n")),
      ],
      "range": positions.range(of: citation.range),
    ]
  }
}
