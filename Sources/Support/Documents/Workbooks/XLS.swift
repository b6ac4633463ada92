import Basics
import Foundation
import JSON

/// Excel's workbook until 2003.
struct XLS: Workbook {
  let path: String
  let activity: Activity

  func read(begin: (String) throws -> Bool, _ visit: (SheetRow) throws -> Void) throws {
    try FreeXL.requireLibrary()
    let bytes = try Files.head(of: path, count: Files.size(of: path) ?? 0).bytes
    guard let stream = CompoundFile(bytes).stream(namedAnyOf: ["Workbook", "Book"]) else {
      throw Failure.cannotRead(
        path,
        "it is a Microsoft Office file that is locked with a password, damaged, or no workbook")
    }
    let extras = XLSExtras(stream)
    guard !extras.isLocked else { throw Failure.cannotRead(path, "it is locked with a password") }
    var sheet: XLSExtras.Sheet?
    var number = 0
    try forEachLine { line in
      if let name = line.string {
        sheet = try begin(name) ? extras.sheets[name] ?? XLSExtras.Sheet() : nil
        return number = 0
      }
      var row = SheetRow(number: number)
      for (column, text) in (line.array ?? []).enumerated() {
        row.set(text.string ?? "", at: column)
      }
      for (column, text) in sheet?.cells[number] ?? [] { row.set(text, at: column) }
      number += 1
      try sheet?.merged.applying(to: row).map(visit)
    }
  }

  private func forEachLine(_ visit: (JSON) throws -> Void) throws {
    // The link in /proc still leads to this program after an upgrade has replaced its file.
    let link = "/proc/\(getpid())/exe"
    let program = Files.exists(link) ? link : Bundle.main.executablePath ?? "almanac"
    var pending: [UInt8] = []
    do {
      try ChildProcess(
        command: [program, FreeXL.childFlag, Files.absolute(path)], maxOutput: Limits.importFile
      )
      .run(activity: activity) { piece in
        pending += piece
        guard piece.contains(0x0A), let end = pending.lastIndex(of: 0x0A) else { return }
        for line in pending[..<end].split(separator: 0x0A) {
          try visit((try? JSON(parsing: Array(line))) ?? [])
        }
        pending.removeSubrange(...end)
      }
    } catch is ChildProcess.Fault {
      throw Failure.cannotRead(
        path, "it is damaged, or too large. Open it in a spreadsheet and save it as .xlsx")
    }
  }
}
