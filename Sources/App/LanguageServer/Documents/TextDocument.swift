import Foundation
import JSON

/// One version of a document that the editor has open.
struct TextDocument: Sendable {
  let uri: String
  let syntax: any Syntax
  private(set) var version: JSON
  private(set) var text: SourceText

  /// Nil for a language that has no citations.
  init?(opened item: JSON) {
    guard let uri = item["uri"].string, let text = item["text"].string,
      let syntax = Syntaxes.named(item["languageId"].string) ?? Syntaxes.named(uri.fileEnding)
    else { return nil }
    self.uri = uri
    self.syntax = syntax
    version = item["version"]
    self.text = SourceText(text)
  }

  /// Nil for a document that is not on this machine's disk.
  var path: String? {
    guard uri.hasPrefix("file:") else { return nil }
    let address = uri.dropFirst("file:".count).trimmingPrefix("//").trimmingPrefix("localhost")
    let path = address.removingPercentEncoding ?? String(address)
    return path.hasPrefix("/") && !path.utf8.contains(0) ? path : nil
  }

  /// The server asks for whole texts, but also understands a client that sends ranges.
  mutating func apply(changes params: JSON) throws {
    version = params["textDocument"]["version"]
    for change in params["contentChanges"].array ?? [] {
      let range =
        change["range"].isNull
        ? 0..<text.count : try Positions(in: text).offsets(of: change["range"])
      text.replace(range, with: change["text"].string ?? "")
    }
  }

  func workspaceEdit(_ edits: [JSON]) -> JSON {
    ["changes": .object([JSON.Member(uri, .array(edits))])]
  }
}

extension String {
  var fileEnding: String? { fileName.split(separator: ".").dropFirst().last?.lowercased() }
  var withoutFileEnding: String { fileEnding.map { String(dropLast($0.count + 1)) } ?? self }
}
