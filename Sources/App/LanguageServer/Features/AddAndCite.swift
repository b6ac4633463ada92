import Basics
import JSON

/// The command that saves the book of an ISBN or DOI, and puts its citation in the number's place.
struct AddAndCite: Sendable {
  static let command = "almanac.addAndCite"

  let uri: String
  private let range: JSON
  private let text: String
  private let number: BookNumber.Value

  init(_ params: JSON) throws {
    guard params["command"].string == Self.command else {
      throw Failure.invalidParameter("command", "The only command is \(Self.command).")
    }
    let place = params["arguments"].array?.first ?? .null
    guard let uri = place["uri"].string, let text = place["text"].string,
      let number = BookNumber.all(in: 0..<text.utf8.count, of: SourceText(text)).first
    else {
      throw Failure.invalidParameter(
        "arguments", "The arguments must be those that the code action gave.")
    }
    self.uri = uri
    range = place["range"]
    self.text = text
    self.number = number.value
  }

  /// For `addBook`.
  var params: JSON {
    switch number {
    case .isbn(let isbn): ["isbn": .string(isbn.digits)]
    case .doi(let doi): ["doi": .string(doi.name)]
    }
  }

  /// The writer may have typed on during the lookup, so the number is looked for if it has moved.
  func edit(citing key: String, in document: TextDocument, versioned: Bool) throws -> JSON? {
    let positions = Positions(in: document.text)
    var place = try positions.offsets(of: range)
    if document.text[place] != text {
      guard let start = document.text.find(text, from: 0),
        document.text.find(text, from: start + 1) == nil
      else { return nil }
      place = start..<start + text.utf8.count
    }
    // In `[@9780140449266]` only the key is missing.
    let around = document.syntax.scan(document.text).citations.first { $0.range.overlaps(place) }
    let (range, text) =
      around.map { document.syntax.replacement(of: $0, by: key) } ?? (
        place, document.syntax.citation(of: key, page: nil)
      )
    let edits = [positions.edit(range, to: text)]
    guard versioned else { return document.workspaceEdit(edits) }
    return [
      "documentChanges": [
        [
          "textDocument": ["uri": .string(uri), "version": document.version],
          "edits": .array(edits),
        ]
      ]
    ]
  }
}
