import Basics

/// An OpenDocument spreadsheet, as LibreOffice saves it.
struct ODS: Workbook {
  static let mimeType = "application/vnd.oasis.opendocument.spreadsheet"
  private static let maxRepeats = 1 << 24

  private let archive: ZipArchive
  private let activity: Activity

  init(path: String, activity: Activity) throws {
    archive = try ZipArchive(path: path, limit: WorkbookFormat.maxUnpacked)
    self.activity = activity
    guard try archive.tree(of: "META-INF/manifest.xml")?.descendants("encryption-data").first == nil
    else {
      throw Failure.cannotRead(path, "it is locked with a password")
    }
  }

  func read(begin: (String) throws -> Bool, _ visit: (SheetRow) throws -> Void) throws {
    try archive.stream("content.xml", activity: activity) { xml in
      var (row, merged) = (SheetRow(), MergedCells())
      var (column, repeats) = (0, 1)
      while let node = try xml.next() {
        switch node {
        case .start("table"):
          (row, merged) = (SheetRow(), MergedCells())
          if try !begin(xml.attribute("name") ?? "") { try xml.skipElement() }
        case .start("table-row"):
          (column, repeats) = (0, Self.count(xml.attribute("number-rows-repeated")))
        case .start("table-cell"):
          column += try readCell(from: xml, into: &row, at: column, merged: &merged)
        case .start("covered-table-cell"):
          column += Self.count(xml.attribute("number-columns-repeated"))
          try xml.skipElement()
        case .end("table-row"):
          // A sheet is padded to a million rows by repeating an empty one.
          if var whole = merged.applying(to: row) {
            for offset in 0..<repeats {
              whole.number = row.number + offset
              try visit(whole)
            }
          }
          row = SheetRow(number: row.number + repeats)
        case .start("shapes"), .start("dde-links"): try xml.skipElement()
        default: break
        }
      }
    }
  }

  /// Returns how many columns the cell is repeated in.
  private func readCell(
    from xml: XMLStream, into row: inout SheetRow, at column: Int, merged: inout MergedCells
  ) throws -> Int {
    var (repeats, rows, columns) = (1, 1, 1)
    var type: String?
    var number: String?
    var date: String?
    var flag: String?
    var hasFormula = false
    xml.forEachAttribute { name, value in
      switch name {
      case "number-columns-repeated": repeats = Self.count(value)
      case "number-rows-spanned": rows = Self.count(value)
      case "number-columns-spanned": columns = Self.count(value)
      case "value-type": type = value
      case "value": number = value
      case "date-value": date = value
      case "boolean-value": flag = value.uppercased()
      case "formula": hasFormula = true
      default: break
      }
    }
    let shown = try Self.shownText(in: xml)
    if hasFormula, shown == nil, type == nil { row.valuelessFormulas += 1 }
    var text = flag ?? date.map { Self.date($0, shownAs: shown ?? "") } ?? shown ?? ""
    if let value = number.flatMap(Double.init), type != "error" {
      text = (type == "percentage" ? NumberFormat.percent : .number).text(of: value)
    }
    guard !text.isEmpty, column <= WorkbookFormat.maxColumns else { return repeats }
    for place in column..<min(column + repeats, WorkbookFormat.maxColumns + 1) {
      row.set(text, at: place)
      guard rows > 1 || columns > 1 else { continue }
      merged.add(
        .init(
          row: row.number, column: place, lastRow: row.number + rows - 1,
          lastColumn: place + columns - 1))
    }
    return repeats
  }

  /// The cell's paragraphs, without its comment or drawings. Nil if it has none.
  private static func shownText(in xml: XMLStream) throws -> String? {
    var text: String?
    var isInParagraph = false
    while let node = try xml.next(), node != .end("table-cell") {
      guard text?.utf8.count ?? 0 <= 4 * Limits.text else { continue }
      switch node {
      case .start("p"), .start("h"):
        if text == nil { text = "" } else { text? += "\n" }
        isInParagraph = true
      case .end("p"), .end("h"): isInParagraph = false
      case .start where !isInParagraph: try xml.skipElement()
      case .start("s"): text? += String(repeating: " ", count: min(1000, count(xml.attribute("c"))))
      case .start("tab"): text? += "\t"
      case .start("line-break"): text? += "\n"
      case .text(let part) where isInParagraph: text? += part
      default: break
      }
    }
    return text
  }

  /// What is shown tells whether the cell holds a day, or only its month or year.
  private static func date(_ value: String, shownAs shown: String) -> String {
    let (date, time) = (String(value.prefix(10)), value.dropFirst(11).prefix(8))
    guard time.isEmpty || time == "00:00:00" else { return "\(date) \(time)" }
    let parts = shown.split { !$0.isLetter && !$0.isNumber }
    guard let day = Instant(iso8601: date + "T00:00:00Z")?.day, parts.count <= 2,
      parts.contains(where: {
        Int($0) == day.year || Int($0) == day.year % 100 && day.year % 100 > 1
      })
    else { return date }
    return (parts.count == 1 && shown.count == 4 ? NumberFormat.year : .month).text(of: day)
  }

  private static func count(_ text: String?) -> Int {
    min(max(text.flatMap { Int($0) } ?? 1, 1), maxRepeats)
  }
}
