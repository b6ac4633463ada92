import Basics
import JSON

/// The part of qpdf's JSON that leads to annotations. The whole is many times the size of the file, so it is read
/// as it comes, and most objects are dropped unparsed.
struct PDFObjects {
  private static let objectStart = Array(#"      "obj:"#.utf8)
  private static let pageStart = Array(#"      "object": ""#.utf8)

  /// The reference of each page, such as "3 0 R".
  private(set) var pages: [String] = []
  private var objects: [String: [UInt8]] = [:]
  private var line: [UInt8] = []
  private var current: (name: String, text: [UInt8])?

  mutating func read(_ bytes: ArraySlice<UInt8>) {
    var rest = bytes
    while let end = rest.firstIndex(of: 0x0A) {
      line += rest[..<end]
      take(line)
      line.removeAll(keepingCapacity: true)
      rest = rest[(end + 1)...]
    }
    line += rest
  }

  /// Follows a reference. Any value may be one.
  subscript(value: JSON) -> JSON {
    guard let text = value.string.flatMap({ objects[$0] }) else { return value }
    return (try? JSON(parsing: text, maxValues: Limits.messageValues))?["value"] ?? .null
  }

  private mutating func take(_ line: [UInt8]) {
    func name(after start: [UInt8]) -> String {
      String(
        decoding: line.dropFirst(start.count).prefix { $0 != UInt8(ascii: "\"") }, as: UTF8.self)
    }
    let content = line.drop { $0 == 0x20 }
    if current == nil {
      if line.starts(with: Self.pageStart) { pages.append(name(after: Self.pageStart)) }
      if line.starts(with: Self.objectStart) {
        current = (name(after: Self.objectStart), [UInt8(ascii: "{")])
      }
    } else if content.startIndex > 6 {
      current?.text += content
    } else if let (name, text) = exchange(&current, with: nil) {
      let isDictionary =
        text.starts(with: #"{"value": {"#.utf8) || text.starts(with: #"{"stream""#.utf8)
      let isWanted =
        !isDictionary || text.contains(#""/Annots""#.utf8)
        || text.contains(#""/Rect""#.utf8) && !text.contains(#""/Subtype": "/Link""#.utf8)
      if isWanted { objects[name] = text + [UInt8(ascii: "}")] }
    }
  }
}

extension JSON {
  /// A PDF's text string. qpdf gives one that it is unsure of in hex.
  var pdfText: String? {
    guard let string else { return nil }
    if string.utf8.starts(with: "u:".utf8) {
      return String(decoding: string.utf8.dropFirst(2), as: UTF8.self).cleaned
    }
    guard string.hasPrefix("b:") else { return nil }
    let bytes = Array(string.utf8.dropFirst(2)).chunks(of: 2).compactMap {
      UInt8(String(decoding: $0, as: UTF8.self), radix: 16)
    }
    return
      (String(validating: bytes, as: UTF8.self)
      ?? String(String.UnicodeScalarView(bytes.map(Unicode.Scalar.init)))).cleaned
  }
}
