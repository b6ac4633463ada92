import Basics
import JSON

/// A highlight or a comment that a reader has saved in a PDF.
package struct Annotation: Sendable, Equatable {
  package let page: Int
  /// The words that it marks. Nil for a comment by itself, and in a scan.
  package var passage: String?
  package var span: TextSpan?
  package var remark: String?
  package let time: Instant?
  /// Each line that is marked, as eight coordinates.
  fileprivate let corners: [Double]
}

extension PDF {
  static let qpdf = ["qpdf", "--json=2", "--warning-exit-0", "--no-warn"]

  func annotations() throws -> [Annotation] {
    var objects = PDFObjects()
    try run(
      Self.qpdf + ["--json-key=pages", "--json-key=qpdf", path], limit: DocumentLimits.unpacked
    ) { objects.read($0) }
    var byPage = Dictionary(
      grouping: try Annotation.all(in: objects, activity: activity), by: \.page)
    let marked = byPage.filter { $0.value.contains { !$0.corners.isEmpty } }.keys.sorted()
    // Starting pdftotext costs about as much as reading twenty pages.
    var ranges: [ClosedRange<Int>] = []
    for page in marked {
      let near = ranges.last.flatMap { page - $0.upperBound <= 20 ? $0 : nil }
      ranges = ranges.dropLast(near == nil ? 0 : 1) + [(near?.lowerBound ?? page)...page]
    }
    for range in ranges {
      try forEachPageOfWords(in: range) { page, words, geometry in
        for index in byPage[page]?.indices ?? 0..<0 {
          try activity.checkCancellation()
          byPage[page]?[index].findPassage(among: words, on: geometry)
        }
      }
    }
    return byPage.values.joined().sorted {
      ($0.page, $0.span?.offset ?? .max) < ($1.page, $1.span?.offset ?? .max)
    }
  }
}

extension Annotation {
  private static let highlights = ["/Highlight", "/Underline", "/Squiggly"]
  /// Their contents are no reader's words.
  private static let ignored = [
    "/Link", "/Popup", "/Widget", "/Screen", "/Movie", "/3D", "/RichMedia", "/PrinterMark",
    "/Watermark",
  ]

  static func all(in objects: PDFObjects, activity: Activity) throws -> [Annotation] {
    var found: [Annotation] = []
    for (page, reference) in zip(1...DocumentLimits.pages, objects.pages) {
      for item in objects[objects[.string(reference)]["/Annots"]].array ?? [] {
        try activity.checkCancellation()
        let annotation = objects[item]
        func value(_ key: String) -> JSON { objects[annotation[key]] }
        // One with a state only says that another has been accepted or the like.
        guard let type = value("/Subtype").string, !ignored.contains(type),
          annotation["/State"].isNull
        else { continue }
        var corners: [Double] = []
        if highlights.contains(type) {
          corners = (value("/QuadPoints").array ?? []).prefix(8_000).compactMap {
            objects[$0].double
          }
          if corners.count < 8, let box = value("/Rect").array?.compactMap(\.double), box.count == 4
          {
            corners = box + box
          }
        }
        let remark = value("/Contents").pdfText?.nonBlank
        guard remark != nil || !corners.isEmpty else { continue }
        guard found.count < DocumentLimits.annotations else {
          throw Failure.limitExceeded(
            "It has more than \(DocumentLimits.annotations) annotations.",
            limit: DocumentLimits.annotations)
        }
        let time = (value("/CreationDate").pdfText ?? value("/M").pdfText).flatMap(
          Instant.init(pdfDate:))
        found.append(Annotation(page: page, remark: remark, time: time, corners: corners))
      }
    }
    return found
  }

  /// The file stores only where the marker went.
  fileprivate mutating func findPassage(among words: [PageWord], on geometry: PageGeometry) {
    let lines = corners.chunks(of: 8).filter { $0.count == 8 }.map { line in
      PageBox(around: line.chunks(of: 2).map { geometry.shown(x: $0[0], y: $0[1]) })
    }
    let marked = lines.flatMap { line in words.flatMap { $0.parts(within: line) } }.uniqued(
      by: \.offset)
    guard let start = marked.map(\.offset).min(),
      let end = marked.map({ $0.offset + $0.text.countedLength }).max()
    else { return }
    var text = ""
    var previous: PageWord?
    for word in marked.sorted(by: { $0.offset < $1.offset }) {
      let (last, first) = (text.unicodeScalars.last, word.text.unicodeScalars.first)
      let isNewLine = previous.map { !$0.isOnOneLine(with: word) } ?? false
      if isNewLine, last?.isHyphen == true {
        if first?.properties.isLowercase == true { text.unicodeScalars.removeLast() }
      } else if let last, !(last.isUnspaced && first?.isUnspaced == true) {
        text += " "
      }
      text += word.text
      previous = word
    }
    passage = text.nonBlank
    span = TextSpan(offset: start, length: end - start)
    // Some readers save the marked words as the remark.
    if remark?.unicodeScalars.filter(\.isCounted).elementsEqual(
      text.unicodeScalars.filter(\.isCounted)) == true
    {
      remark = nil
    }
  }
}

extension PageWord {
  /// Chinese and Japanese come as whole lines, whose characters are taken to be of one size.
  fileprivate func parts(within line: PageBox) -> [PageWord] {
    guard box.left <= line.right, line.left <= box.right, box.top <= line.bottom,
      line.top <= box.bottom
    else { return [] }
    let scalars = Array(text.unicodeScalars)
    guard scalars.contains(where: \.isUnspaced) else {
      return line.contains(box.center) ? [self] : []
    }
    let isAcross = box.right - box.left >= box.bottom - box.top
    let inside = scalars.indices.filter { index in
      let share = (Double(index) + 0.5) / Double(scalars.count)
      return line.contains(
        isAcross
          ? (box.left + share * (box.right - box.left), box.center.y)
          : (box.center.x, box.top + share * (box.bottom - box.top)))
    }
    guard let first = inside.first, let last = inside.last else { return [] }
    let span = TextSpan(of: first..<last + 1, in: scalars)
    return [
      PageWord(
        text: String(String.UnicodeScalarView(scalars[first...last])), box: box,
        offset: offset + span.offset)
    ]
  }

  /// On a turned page a line runs down.
  fileprivate func isOnOneLine(with next: PageWord) -> Bool {
    box.top == next.box.top && box.bottom == next.box.bottom
      || box.left == next.box.left && box.right == next.box.right
  }
}

extension Unicode.Scalar {
  fileprivate var isUnspaced: Bool {
    (0x2E80...0x9FFF).contains(value) || (0xFF00...0xFFEF).contains(value)
  }
}

extension Instant {
  /// From "D:20240131093000+01'00'", of which all after the year may be missing. No zone counts as UTC.
  init?(pdfDate text: String) {
    let rest = text.utf8.drop { !$0.isDigit }
    let digits = rest.prefix(while: \.isDigit)
    guard (4...14).contains(digits.count) else { return nil }
    let parts = (Array(digits) + "00000101000000".utf8.dropFirst(digits.count)).chunks(of: 2).map {
      String(decoding: $0, as: UTF8.self)
    }
    let zone = rest.dropFirst(digits.count)
    let shift = (zone.filter(\.isDigit) + "0000".utf8).prefix(4).map { String(Unicode.Scalar($0)) }
    let sign = zone.first == UInt8(ascii: "-") ? "-" : "+"
    self.init(
      iso8601:
        "\(parts[0])\(parts[1])-\(parts[2])-\(parts[3])T\(parts[4]):\(parts[5]):\(parts[6])\(sign)\(shift[0])\(shift[1]):\(shift[2])\(shift[3])"
    )
  }
}
