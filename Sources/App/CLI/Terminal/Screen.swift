import Basics
import CSystem
import Foundation
import Synchronization

/// Stdout or stderr, which may be a terminal, a pipe or a file.
package final class Screen: Sendable {
  package let isTerminal: Bool
  let usesColor: Bool
  /// Whether a line can be drawn again, as a progress bar is.
  let canRedraw: Bool
  package let width: Int
  let height: Int?
  private let descriptor: Int32
  private let error = Mutex<Int32?>(nil)

  /// With `color` true a pipe gets what a terminal would, as a pager wants it.
  package init(descriptor: Int32, environment: [String: String], color: Bool? = nil) {
    self.descriptor = descriptor
    isTerminal = isatty(descriptor) == 1 || color == true
    canRedraw = isatty(descriptor) == 1 && environment["TERM"] != "dumb"
    usesColor = color ?? (canRedraw && environment["NO_COLOR", default: ""].isEmpty)
    let size = almanac_terminal_size(descriptor)
    let widths = [Int(size.ws_col), Int(environment["COLUMNS"] ?? "") ?? 0]
    width = max(20, min(1000, widths.first { $0 > 0 } ?? 80))
    height = size.ws_row > 0 ? Int(size.ws_row) : nil
  }

  /// After a write has failed, the rest is dropped.
  package var isClosed: Bool { error.withLock { $0 != nil } }

  /// Why the output is not whole. A reader that has had enough, such as `head`, is no fault.
  package var fault: String? {
    error.withLock { $0 }.flatMap { $0 == EPIPE ? nil : String(cString: strerror($0)) }
  }

  package func write(_ lines: [Text]) {
    write(raw: lines.map { $0.rendered(withStyles: usesColor) + "\n" }.joined())
  }

  /// A line for each row, with tabs between its fields and none inside them.
  package func write(rows: [[String]]) {
    write(raw: rows.map { $0.map(\.printableLine).joined(separator: "\t") + "\n" }.joined())
  }

  /// A file's content: as it is, unless a terminal would act on it.
  package func write(document: String) { write(raw: isTerminal ? document.printable : document) }

  func write(raw text: String) {
    error.withLock { error in
      guard error == nil else { return }
      var text = text
      if !text.withUTF8({ Files.write(UnsafeRawBufferPointer($0), to: descriptor) }) {
        error = errno
      }
    }
  }
}
