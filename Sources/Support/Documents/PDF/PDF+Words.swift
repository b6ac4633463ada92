import Basics

package struct PageWord: Sendable, Equatable {
  package let text: String
  package let box: PageBox
  /// In its page, as a `TextSpan` counts.
  package let offset: Int
}

extension PDF {
  private static let maxWordsInPage = 50_000

  func words(ofPage page: Int) throws -> [PageWord]? {
    var found: [PageWord] = []
    try forEachPageOfWords(in: page...page) { _, words, _ in found = words }
    return found
  }

  /// In reading order, without the words that are cropped away.
  func forEachPageOfWords(
    in pages: ClosedRange<Int>, _ visit: (_ page: Int, [PageWord], PageGeometry) throws -> Void
  ) throws {
    let range = ["-f", "\(pages.lowerBound)", "-l", "\(pages.upperBound)", path]
    let geometries = PageGeometry.all(
      inPDFInfo: try output(of: ["pdfinfo", "-box"] + range, limit: DocumentLimits.text))
    var reader = WordReader(page: pages.lowerBound, geometries: geometries)
    var line: [UInt8] = []
    try run(
      ["pdftotext", "-enc", "UTF-8", "-bbox"] + range + ["-"], limit: DocumentLimits.unpacked
    ) { bytes in
      var rest = bytes
      while let end = rest.firstIndex(of: 0x0A) {
        try reader.read(exchange(&line, with: []) + rest[..<end], visit)
        rest = rest[(end + 1)...]
      }
      line += rest
    }
  }

  /// Reads `pdftotext -bbox`, which has a line for each word. It copies control characters from the file, so an
  /// XML parser would refuse some of its output.
  struct WordReader {
    var page: Int
    let geometries: [Int: PageGeometry]
    var words: [PageWord] = []
    var offset = 0

    mutating func read(_ line: [UInt8], _ visit: (Int, [PageWord], PageGeometry) throws -> Void)
      rethrows
    {
      let line = line.drop { $0 == 0x20 }
      if line.starts(with: "</page>".utf8) {
        if let geometry = geometries[page] { try visit(page, words, geometry) }
        self = WordReader(page: page + 1, geometries: geometries)
      }
      guard line.starts(with: "<word ".utf8), let geometry = geometries[page] else { return }
      let tag = line.prefix { $0 != UInt8(ascii: ">") }
      let numbers = tag.split(separator: UInt8(ascii: "\"")).compactMap {
        Double(String(decoding: $0, as: UTF8.self))
      }
      let text = String(
        decoding: line[tag.endIndex...].dropFirst().prefix { $0 != UInt8(ascii: "<") },
        as: UTF8.self
      )
      .unescapingPopplerXML.cleaned
      defer { offset += text.countedLength }
      guard numbers.count == 4, numbers.allSatisfy(\.isFinite), !text.isEmpty,
        words.count < maxWordsInPage
      else { return }
      let box = PageBox(around: [
        geometry.shown(textX: numbers[0], y: numbers[1]),
        geometry.shown(textX: numbers[2], y: numbers[3]),
      ])
      if PageBox(around: [(0, 0), (1, 1)]).contains(box.center) {
        words.append(PageWord(text: text, box: box, offset: offset))
      }
    }
  }
}
