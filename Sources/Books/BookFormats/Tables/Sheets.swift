import Basics
import BookModel
import Documents

/// A workbook's sheet, written out as a CSV so that it is read as one, and its XML only once.
struct Sheet {
  let name: String
  let file: TextFile
  let valuelessFormulas: Int

  /// Those that hold anything, or the one that is `wanted`, with the names of all.
  static func all(
    in workbook: any Workbook, called fileName: String, wanted: String?, activity: Activity
  ) throws
    -> (sheets: [Sheet], names: [String])
  {
    var (sheets, names) = ([Sheet](), [String]())
    var (pending, written, formulas, next) = ([UInt8](), 0, 0, 0)
    // The sheets share one file, since there may be more of them than a process can open.
    let copy = try OpenFile(temporaryFor: fileName)
    func finishSheet() throws {
      try copy.append(exchange(&pending, with: []))
      guard let name = names.last, copy.size > written else { return }
      sheets.append(
        Sheet(
          name: name, file: TextFile(utf8: copy, in: written..<copy.size, activity: activity),
          valuelessFormulas: formulas))
      written = copy.size
    }
    try workbook.read { name in
      try finishSheet()
      guard names.count < maxSheets else {
        throw Failure.limitExceeded(
          "\(fileName.excerpt) has more than \(maxSheets) sheets.", limit: maxSheets)
      }
      names.append(name)
      (formulas, next) = (0, 0)
      return wanted.map { $0.trimmed.folded == name.trimmed.folded } ?? true
    } _: { row in
      formulas += row.valuelessFormulas
      // A gap stays a blank line, and a banner becomes Markdown's heading, since either shows a heading.
      if row.number > next { pending += "\r\n".utf8 }
      next = row.number + 1
      pending += CSVWriter.line(
        row.isBanner ? row.cells.map { $0.isEmpty ? "" : "# " + $0 } : row.cells, separator: .tab)
      guard pending.count > 64 << 10 else { return }
      try activity.checkCancellation()
      activity.report("Reading the file", done: 0)
      try copy.append(exchange(&pending, with: []))
      guard copy.size <= Limits.importFile else {
        throw Failure.limitExceeded(
          "\(fileName.excerpt) has more than \(Limits.describe(Limits.importFile)) of text. Split it into parts.",
          limit: Limits.importFile)
      }
    }
    try finishSheet()
    return (sheets, names)
  }

  private static let maxSheets = 1_000
}

/// The sheets of a workbook that hold books, one after the other.
struct Sheets: RecordReader {
  var tables: [(sheet: Sheet, table: CSVTable)]

  var format: ImportFormat { tables.first?.table.format ?? .csv }
  var isOwnExport: Bool { tables.allSatisfy(\.table.isOwnExport) }

  var summary: FileSummary {
    tables.reduce(into: FileSummary()) { summary, each in
      var own = each.table.summary
      if each.sheet.valuelessFormulas > 0 {
        own.warnings.append(
          "The file holds no value for \(each.sheet.valuelessFormulas.counting("formula")). Open it in a spreadsheet and save it."
        )
      }
      summary.warnings += own.warnings.map { label(each.sheet) + $0 }
      summary.columns += own.columns.map {
        .init(sheet: each.sheet.name, number: $0.number, name: $0.name, field: $0.field)
      }
    }
  }

  mutating func survey(_ visit: (RecordPreview) throws -> Void) throws {
    for index in tables.indices { try tables[index].table.survey(visit) }
  }

  func forEachRecord(_ body: (ImportRecord) throws -> Void) throws {
    for (sheet, table) in tables {
      let label = label(sheet)
      try table.forEachRecord { record in
        var record = record
        record.rejection = record.rejection.map { label + $0 }
        if !record.warnings.isEmpty { record.warnings = record.warnings.map { label + $0 } }
        try body(record)
      }
    }
  }

  private func label(_ sheet: Sheet) -> String {
    tables.count > 1 ? "Sheet \(sheet.name.excerpt): " : ""
  }
}

extension FileFormat {
  static let workbook = FileFormat(
    name: "a workbook", answersTo: ImportFormat.tables + [.readwise, .isbnList]
  ) { sample in
    guard let format = try WorkbookFormat(path: sample.path, head: sample.head) else { return nil }
    return { .records(try sample.sheets(of: format)) }
  }
}

extension FileSample {
  fileprivate func sheets(of format: WorkbookFormat) throws -> any RecordReader {
    try requireImportableSize()
    let (sheets, names) = try Sheet.all(
      in: format.open(path, activity: activity), called: name, wanted: hints.sheet,
      activity: activity)
    let listed = names.prefix(30).map { "\"\($0.excerpt)\"" }.listed(with: "and")
    if let wanted = hints.sheet,
      !names.contains(where: { $0.trimmed.folded == wanted.trimmed.folded })
    {
      throw Failure.invalidParameter(
        "sheet", "\(name.excerpt) has no sheet named \"\(wanted.excerpt)\". It has \(listed).")
    }
    guard let first = sheets.first else { throw Failure.cannotImport(name, "it is empty") }
    let tables = zip(sheets, try self.tables(in: sheets.map(\.file))).compactMap { sheet, table in
      table.map { (sheet: sheet, table: $0) }
    }
    let taken = Set(tables.isEmpty ? [first.name] : tables.map(\.sheet.name))
    summary.skippedSheets = (hints.sheet == nil ? sheets.map(\.name) : names).filter {
      !taken.contains($0)
    }
    if hints.sheet == nil {
      summary.warnings += summary.skippedSheets.map {
        "The sheet \"\($0.excerpt)\" is left out: no column gives a title or an ISBN."
      }
    }
    guard let table = tables.first?.table else {
      guard try ISBNList.recognizes(first.file) else { throw try failure(ofUntitled: first.file) }
      return ISBNList(first.file)
    }
    guard named != .csv, tables.count == 1, Readwise.recognizes(table) else {
      return Sheets(tables: tables)
    }
    return try Readwise.read(table, fileName: name)
  }
}
