import Basics
import Foundation
import JSON

/// Reads an `.xls` file through FreeXL. A bad file may crash that, so the program runs itself as a child to call this.
package enum FreeXL {
  /// The program's first argument when it is that child. The second is the file.
  package static let childFlag = "--read-xls"

  package static func requireLibrary() throws { _ = try load() }

  /// Writes a line of JSON for each sheet's name, and one for each of its rows. Returns the exit status.
  package static func writeCells(of path: String, to output: Int32) throws -> Int32 {
    typealias Handle = OpaquePointer?
    let library = try load()
    let open: @convention(c) (UnsafePointer<CChar>, UnsafeMutablePointer<Handle>) -> Int32 =
      try library.function("freexl_open")
    let sheetName:
      @convention(c) (Handle, UInt16, UnsafeMutablePointer<UnsafePointer<CChar>?>) -> Int32 =
        try library.function("freexl_get_worksheet_name")
    let select: @convention(c) (Handle, UInt16) -> Int32 = try library.function(
      "freexl_select_active_worksheet")
    let dimensions:
      @convention(c) (Handle, UnsafeMutablePointer<UInt32>, UnsafeMutablePointer<UInt16>) -> Int32 =
        try library.function("freexl_worksheet_dimensions")
    let cell: @convention(c) (Handle, UInt32, UInt16, UnsafeMutableRawPointer) -> Int32 =
      try library.function("freexl_get_cell_value")

    var (file, name): (Handle, UnsafePointer<CChar>?) = (nil, nil)
    guard open(path, &file) == 0 else { return 1 }
    func write(_ json: JSON) {
      _ = (json.bytes + [0x0A]).withUnsafeBytes { Files.write($0, to: output) }
    }
    for sheet in 0...UInt16.max {
      var (rows, columns): (UInt32, UInt16) = (0, 0)
      guard sheetName(file, sheet, &name) == 0 else { break }
      guard select(file, sheet) == 0, dimensions(file, &rows, &columns) == 0 else { return 1 }
      write(.string(name.map { String(cString: $0) } ?? ""))
      for row in 0..<min(rows, 1 << 16) {
        let cells = (0..<min(columns, 256)).map { column in
          var value: [UInt64] = [0, 0]
          return cell(file, row, column, &value) == 0
            ? text(type: value[0] & 0xFF, bits: value[1]) : ""
        }
        write(JSON(cells))
      }
    }
    return 0
  }

  /// A `FreeXL_CellValue` is a byte for the type, and then a union of an integer, a double and a string.
  private static func text(type: UInt64, bits: UInt64) -> String {
    switch type {
    case 102: String(Int32(truncatingIfNeeded: bits))
    case 103: NumberFormat.number.text(of: Double(bitPattern: bits))
    case 104...108:
      UnsafePointer<CChar>(bitPattern: UInt(truncatingIfNeeded: bits)).map { String(cString: $0) }
        ?? ""
    default: ""
    }
  }

  private static func load() throws -> SharedLibrary {
    try SharedLibrary(
      "FreeXL", files: ["libfreexl.so.1", "libfreexl.1.dylib"], package: "libfreexl1")
  }
}
