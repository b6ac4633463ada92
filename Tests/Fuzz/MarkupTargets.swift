@testable import Basics
@testable import BookFormats
@testable import BookModel
@testable import Catalogues
@testable import Documents
@testable import JSON

/// The bytes stand for a page that Almanac wrote, and that the user has edited since.
func fuzzMarkdownPage(_ bytes: [UInt8]) {
  func updated(_ bytes: [UInt8]) -> [UInt8]? {
    var page = MarkdownPage(bytes)
    page?.update(properties: [("title", #""Ash""#), ("rating", "4")], text: "# Ash\n\nOne.\n")
    return page?.bytes
  }
  let uid = MarkdownPage.uid(ofPageStarting: bytes)
  guard let once = updated(bytes) else {
    return require(uid == nil, "A page that names a book can be updated")
  }
  require(MarkdownPage.uid(ofPageStarting: once) == uid, "A page stays its book's")
  require(updated(once) == once, "A second export changes nothing")
}

/// The markup inside one value: a title, an abstract, a description or a cell.
func fuzzMarkup(_ bytes: [UInt8]) {
  let text = bytes.text
  _ = (try? JATS.plainText(text), try? JATS.richText(text), text.markdownProse)
  _ = (WrittenLink.label(of: text), WrittenLink.removed(from: text))

  let rich = RichText(markup: text)
  var open: [RichText.Style] = []
  for part in rich.parts {
    if case .open(let style) = part { open.append(style) }
    if case .close(let style) = part { require(open.popLast() == style, "Styles nest") }
  }
  require(open.isEmpty, "Each style that opens also closes")
  _ = (rich.markup, rich.inSentenceCase.plain)

  // A cell before and after a spreadsheet has saved it.
  let cells = bytes.split(separator: 0x0A).map { line in
    (try? JSON(parsing: Array(line))) ?? .string(Array(line).text)
  }
  guard let old = cells.first, let new = cells.last else { return }
  for field in Book.declarations { _ = SpreadsheetDamage.explains(field, from: old, to: new) }
}
