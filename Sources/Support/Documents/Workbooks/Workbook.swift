import Basics

/// A spreadsheet's file, whose cells are read as the text that a CSV would hold.
package protocol Workbook {
  /// Visits each sheet's rows in order, but for the empty ones. `begin` says whether a sheet is wanted.
  func read(begin: (_ sheet: String) throws -> Bool, _ visit: (SheetRow) throws -> Void) throws
}

package struct SheetRow: Equatable {
  /// From 0.
  package var number = 0
  /// A cell that is merged over several rows is in each of them.
  package var cells: [String] = []
  /// Whether it has one cell, merged over several columns, as a heading has.
  package var isBanner = false
  /// The formulas whose value the file does not hold, since no spreadsheet has worked them out.
  package var valuelessFormulas = 0

  /// Past the last column that is read, a cell is dropped.
  mutating func set(_ text: String, at column: Int) {
    guard !text.isEmpty, (0...WorkbookFormat.maxColumns).contains(column) else { return }
    cells += repeatElement("", count: max(0, column + 1 - cells.count))
    cells[column] = text
  }
}

package enum WorkbookFormat: Sendable {
  case xlsx, ods, xls

  static let maxColumns = 1_000
  /// In bytes. A cell's markup is many times its text.
  static let maxUnpacked = 2 << 30

  /// Nil for a file that is no workbook.
  package init?(path: String, head: [UInt8]) throws {
    if head.starts(with: CompoundFile.signature) {
      self = .xls
      return
    }
    guard head.starts(with: [0x50, 0x4B, 3, 4]) else { return nil }
    _ = try LibZip.loaded.get()
    guard let archive = try? ZipArchive(path: path) else { return nil }
    if archive.has(XLSX.workbookName) {
      self = .xlsx
    } else if try archive.contents(of: "mimetype", limit: 1 << 20)?.starts(with: ODS.mimeType.utf8)
      == true
    {
      self = .ods
    } else {
      return nil
    }
  }

  package func open(_ path: String, activity: Activity) throws -> any Workbook {
    switch self {
    case .xlsx: try XLSX(path: path, activity: activity)
    case .ods: try ODS(path: path, activity: activity)
    case .xls: XLS(path: path, activity: activity)
    }
  }
}
