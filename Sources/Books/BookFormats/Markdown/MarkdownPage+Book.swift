import BookModel
import JSON

extension MarkdownPage {
  package mutating func update(with book: Book, context: some WriterContext) throws {
    var book = book
    // Obsidian ends a tag at a space or a mark.
    book.tags = book.tags.map { tag in
      tag.split { !$0.isLetter && !$0.isNumber && !"_/".contains($0) }.joined(separator: "-")
    }.filter { !$0.isEmpty }
    let details = [("Title", JSON.string(book.fullTitle))] + MarkdownWriter.details(of: book)
    var text = "# \(MarkdownWriter.line(book.fullTitle))\n"
    try MarkdownWriter.writeSections(of: book, context: context) { text += $0 }
    // JSON's strings, numbers and lists are YAML's too.
    update(
      properties: details.map {
        ($0.lowercased().pieces(between: " ").joined(separator: "-"), $1.text)
      }, text: text)
  }
}
