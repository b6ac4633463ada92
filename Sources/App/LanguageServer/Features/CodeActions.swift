import Basics
import Database
import JSON
import Library

/// What can be done at the cursor: mend a key, add and cite a book, or insert a quote.
struct CodeActions {
  private static let maxQuotes = 30

  private let document: TextDocument
  private let library: Library
  private let positions: Positions
  private let scan: Scan
  private let capabilities: ClientCapabilities

  init(in document: TextDocument, library: Library, capabilities: ClientCapabilities) {
    self.capabilities = capabilities
    self.document = document
    self.library = library
    positions = Positions(in: document.text)
    scan = document.syntax.scan(document.text)
  }

  func list(for params: JSON, files: FileScans, activity: Activity) throws -> JSON {
    let selection = try positions.offsets(of: params["range"])
    var actions = additions(at: selection)
    guard capabilities.takesActionLiterals else { return .array(actions.map { $0["command"] }) }
    if let citation = scan.citation(at: selection) {
      let localKeys = try Project.localKeys(of: document, scan, files: files, activity: activity)
      let diagnostics = Diagnostics(document: document, library: library, localKeys: localKeys)
      let selected = scan.citations.filter { $0 == citation || $0.range.overlaps(selection) }
      actions +=
        try selected.prefix(10).compactMap { try fix(of: $0, diagnostics) } + quotes(for: citation)
    }
    guard let kinds = params["context"]["only"].array?.compactMap(\.string) else {
      return .array(actions)
    }
    return .array(
      actions.filter { action in kinds.contains { action["kind"].string?.hasPrefix($0) == true } })
  }

  private func additions(at selection: Range<Int>) -> [JSON] {
    let numbers = BookNumber.all(in: positions.line(at: selection.lowerBound), of: document.text)
    return numbers.filter { $0.range.touches(selection) }.prefix(10).map { number in
      let text = document.text[number.range]
      let title = JSON.string("Add \(text.excerpt) to the library and cite it")
      let place: JSON = [
        "uri": .string(document.uri), "range": positions.range(of: number.range),
        "text": .string(text),
      ]
      return [
        "title": title, "kind": "refactor.rewrite",
        "command": ["title": title, "command": .string(AddAndCite.command), "arguments": [place]],
      ]
    }
  }

  private func fix(of citation: Citation, _ diagnostics: Diagnostics) throws -> JSON? {
    guard let message = try diagnostics.message(for: citation.key),
      let key = try diagnostics.correction(of: citation.key)
    else { return nil }
    let diagnostic = Diagnostics.diagnostic(message, range: positions.range(of: citation.range))
    let (range, text) = document.syntax.replacement(of: citation, by: key)
    let action: JSON = [
      "title": .string("Change to \(key)"), "kind": "quickfix",
      "diagnostics": citation.isCertain ? [diagnostic] : [],
      "edit": document.workspaceEdit([positions.edit(range, to: text)]),
    ]
    return capabilities.takesPreferredActions ? action.adding("isPreferred", true) : action
  }

  /// A citation that says nothing but its key is replaced by the quote and its citation. Any other
  /// citation stays, and the quote follows it.
  private func quotes(for citation: Citation) throws -> [JSON] {
    guard let id = try library.id(citationKey: citation.key) else { return [] }
    let syntax = document.syntax
    let key = try library.citationKey(of: library.book(id: id), isAllowed: syntax.allows)
    let isPlain = document.text[citation.whole] == syntax.citation(of: citation.key, page: nil)
    let range = isPlain ? citation.whole : citation.whole.upperBound..<citation.whole.upperBound
    let ids = try library.noteIDs(
      NoteFilter(bookID: id, kind: .quote), window: Window(limit: Self.maxQuotes, offset: 0))
    return try ids.items.map(library.note(id:)).compactMap { quote in
      guard let words = quote.text?.singleSpaced else { return nil }
      let text =
        "\(isPlain ? "" : " ")\(syntax.quotation(of: words)) \(syntax.citation(of: key, page: quote.page))"
      let start = String(words.unicodeScalars.prefix(60))
      return [
        "title": .string(
          "Insert “\(start)\(start == words ? "" : "…")”\(quote.page.map { " (p. \($0))" } ?? "")"),
        "kind": "refactor.rewrite",
        "edit": document.workspaceEdit([positions.edit(range, to: text)]),
      ]
    }
  }
}
