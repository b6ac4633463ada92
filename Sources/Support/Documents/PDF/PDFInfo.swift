import Basics
import Foundation

/// The `Key: value` lines that pdfinfo prints.
struct PDFInfo {
  private var values: [String: String] = [:]

  /// The file's own texts come first and may hold line ends, so a later line wins over them.
  init(_ output: [UInt8]) {
    for line in output.split(separator: UInt8(ascii: "\n")) {
      guard let colon = line.firstIndex(of: UInt8(ascii: ":")) else { continue }
      values[String(decoding: line[..<colon], as: UTF8.self)] =
        String(decoding: line[colon...].dropFirst(), as: UTF8.self).nonBlank
    }
  }

  var pages: Int? { values["Pages"].flatMap { Int($0) } }
  var hasXMP: Bool { values["Metadata Stream"] == "yes" }

  /// pdfinfo's dates are left out: they are the file's, not the book's.
  var metadata: Metadata {
    var metadata = Metadata()
    metadata.title = values["Title"]
    metadata.people = values["Author"].map { [Metadata.Person(name: $0)] } ?? []
    metadata.identifiers = [values["Keywords"], values["Subject"]].compactMap(\.self)
    return metadata
  }
}

extension OutlineEntry {
  /// From `pdftohtml -xml`, which nests `<outline>` around `<item page="3">Title</item>`. pdftohtml
  /// copies control characters from the file, so an XML parser would refuse some of its output.
  static func entries(inPopplerXML xml: [UInt8]) -> [OutlineEntry] {
    var entries = [OutlineEntry]()
    var level = 0
    for piece in xml.split(separator: UInt8(ascii: "<")) {
      guard entries.count < DocumentLimits.outlineEntries else { break }
      let tag = piece.prefix { $0 != UInt8(ascii: ">") }
      if tag.elementsEqual("outline".utf8) { level += 1 }
      if tag.elementsEqual("/outline".utf8) { level -= 1 }
      guard level > 0, tag.starts(with: "item".utf8) else { continue }
      let text = String(decoding: piece[tag.endIndex...].dropFirst(), as: UTF8.self)
      let title = text.unescapingPopplerXML
      let page = Int(String(decoding: tag.filter(\.isDigit), as: UTF8.self))
      entries.append(OutlineEntry(title, page: page == 0 ? nil : page, level: level))
    }
    return entries
  }
}

extension String {
  private static let escapes = [
    ("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#34;", "\""), ("&apos;", "'"),
    ("&amp;", "&"),
  ]

  var unescapingPopplerXML: String {
    utf8.contains(UInt8(ascii: "&"))
      ? Self.escapes.reduce(self) { $0.replacingOccurrences(of: $1.0, with: $1.1) } : self
  }
}
