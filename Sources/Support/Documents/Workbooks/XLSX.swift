import Basics
import Foundation

/// Excel's workbook since 2007: ECMA-376's SpreadsheetML.
struct XLSX: Workbook {
  static let workbookName = "xl/workbook.xml"

  private let archive: ZipArchive
  private let activity: Activity
  private var sheets: [(name: String, entry: String)] = []
  private var strings: [String] = []
  /// By a cell's style.
  private var formats: [NumberFormat] = []
  private var isFrom1904 = false

  init(path: String, activity: Activity) throws {
    archive = try ZipArchive(path: path, limit: WorkbookFormat.maxUnpacked)
    self.activity = activity
    let links = (try archive.tree(of: "xl/_rels/workbook.xml.rels")?.children ?? []).map {
      (
        id: $0.attributes["Id"], type: $0.attributes["Type"] ?? "",
        entry: EPUBPackage.entry(at: $0.attributes["Target"] ?? "", from: Self.workbookName)
      )
    }
    let entries = Dictionary(links.map { ($0.id, $0.entry) }) { first, _ in first }
    try archive.stream(Self.workbookName, activity: activity) { xml in
      while let node = try xml.next() {
        if node == .start("workbookPr"), ["1", "true"].contains(xml.attribute("date1904")) {
          isFrom1904 = true
        }
        guard node == .start("sheet"), let entry = entries[xml.attribute("id")] else { continue }
        sheets.append((xml.attribute("name") ?? "", entry))
      }
    }
    func entry(_ type: String) -> String {
      links.first { $0.type.hasSuffix("/" + type) }?.entry ?? "xl/\(type).xml"
    }
    try archive.stream(entry("styles"), activity: activity) { formats = try Self.formats(in: $0) }
    try archive.stream(entry("sharedStrings"), activity: activity) { xml in
      var size = 0
      while let node = try xml.next() {
        guard node == .start("si") else { continue }
        let text = try Self.text(in: xml, until: "si")
        size += text.utf8.count + 16
        guard size <= Limits.importFile else {
          throw Failure.tooLarge(
            path, "it has more than \(Limits.describe(Limits.importFile)) of text",
            limit: Limits.importFile)
        }
        strings.append(text)
      }
    }
  }

  func read(begin: (String) throws -> Bool, _ visit: (SheetRow) throws -> Void) throws {
    for sheet in sheets where try begin(sheet.name) {
      guard archive.has(sheet.entry) else {
        throw Failure.cannotRead(
          archive.path, "it is damaged (its sheet \(sheet.name.excerpt) is missing)")
      }
      var merged = try mergedCells(in: sheet.entry)
      try archive.stream(sheet.entry, activity: activity) { xml in
        var row = SheetRow(number: -1)
        var column = -1
        while let node = try xml.next() {
          switch node {
          case .start("row"):
            row = SheetRow(
              number: (xml.attribute("r").flatMap { Int32($0) }).map { Int($0) - 1 } ?? row.number
                + 1)
            column = -1
          case .start("c"): try readCell(from: xml, into: &row, after: &column)
          case .end("row"): try merged.applying(to: row).map(visit)
          default: break
          }
        }
      }
    }
  }

  private func readCell(from xml: XMLStream, into row: inout SheetRow, after column: inout Int)
    throws
  {
    var (type, format) = ("n", formats.first ?? .number)
    column += 1
    xml.forEachAttribute { name, value in
      switch name {
      case "r": column = Self.place(value)?.column ?? column
      case "t": type = value
      case "s":
        format = Int(value).flatMap { formats.indices.contains($0) ? formats[$0] : nil } ?? .number
      default: break
      }
    }
    var hasFormula = false
    let value = try Self.text(in: xml, until: "c") { hasFormula = true }
    if hasFormula, value.isEmpty, type != "str" { row.valuelessFormulas += 1 }
    let text =
      switch type {
      case "s": Int(value).flatMap { strings.indices.contains($0) ? strings[$0] : nil } ?? ""
      case "b": value.isEmpty ? "" : value == "0" ? "FALSE" : "TRUE"
      case "n": Double(value).map { format.text(of: $0, isFrom1904: isFrom1904) } ?? value
      default: value
      }
    row.set(text, at: column)
  }

  /// They are listed after the rows. Few sheets have any, and looking for the word is far quicker than parsing.
  private func mergedCells(in name: String) throws -> MergedCells {
    var merged = MergedCells()
    guard let entry = try archive.entry(name) else { return merged }
    let word = "mergeCell"
    var buffer = [CChar](repeating: 0, count: 256 << 10)
    var isFound = false
    while !isFound {
      try activity.checkCancellation()
      let count = try buffer.withUnsafeMutableBytes {
        try entry.read(into: .init(rebasing: $0.dropLast()))
      }
      guard count > 0 else { return merged }
      buffer[count] = 0
      // The word comes at least three times, so a join between two pieces cannot hide it.
      isFound = strstr(buffer, word) != nil
    }
    try archive.stream(name, activity: activity) { xml in
      var room = 4 * Limits.importRecords
      while room > 0, let node = try xml.next() {
        guard node == .start(word), let ends = xml.attribute("ref")?.split(separator: ":"),
          let first = ends.first.flatMap(Self.place), let last = ends.last.flatMap(Self.place)
        else { continue }
        room -= 1
        merged.add(
          .init(row: first.row, column: first.column, lastRow: last.row, lastColumn: last.column))
      }
    }
    return merged
  }

  /// `B7` as column 1 and row 6.
  private static func place(_ reference: some StringProtocol) -> (column: Int, row: Int)? {
    let letters = reference.utf8.prefix(3).prefix(while: \.isUppercaseLetter)
    guard let row = Int32(reference.dropFirst(letters.count)), !letters.isEmpty else { return nil }
    return (letters.reduce(0) { $0 * 26 + Int($1) - 64 } - 1, Int(row) - 1)
  }

  /// A value or a string, which may be in several runs. `rPh` holds a Japanese word's reading.
  private static func text(in xml: XMLStream, until element: String, onFormula: () -> Void = {})
    throws -> String
  {
    var text = ""
    var isInside = false
    while let node = try xml.next(), node != .end(element) {
      switch node {
      case .text(let part): if isInside, text.utf8.count <= 4 * Limits.text { text += part }
      case .end: isInside = false
      case .start("v"), .start("t"): isInside = true
      case .start("f"): onFormula()
      case .start("rPh"): try xml.skipElement()
      case .start: break
      }
    }
    return text.utf8.contains(UInt8(ascii: "_")) ? unescaped(text) : text
  }

  /// `_x000D_` stands for a character that XML cannot hold.
  private static func unescaped(_ text: String) -> String {
    var units: [UInt16] = []
    var rest = Array(text.utf16)[...]
    while let unit = rest.first {
      let isEscape = rest.starts(with: "_x".utf16) && rest.dropFirst(6).first == unit
      let code =
        isEscape
        ? UInt16(String(decoding: rest.dropFirst(2).prefix(4), as: UTF16.self), radix: 16) : nil
      units.append(code ?? unit)
      rest = rest.dropFirst(code == nil ? 1 : 7)
    }
    return String(decoding: units, as: UTF16.self)
  }

  private static func formats(in xml: XMLStream) throws -> [NumberFormat] {
    var custom: [Int: NumberFormat] = [:]
    var formats: [NumberFormat] = []
    while let node = try xml.next(), node != .end("cellXfs") {
      if node == .start("cellStyleXfs") { try xml.skipElement() }
      guard node == .start("numFmt") || node == .start("xf") else { continue }
      let id = xml.attribute("numFmtId").flatMap { UInt16($0) }.map(Int.init) ?? 0
      if node == .start("xf") {
        formats.append(custom[id] ?? NumberFormat(builtIn: id))
      } else {
        custom[id] = NumberFormat(code: xml.attribute("formatCode") ?? "")
      }
    }
    return formats
  }
}
