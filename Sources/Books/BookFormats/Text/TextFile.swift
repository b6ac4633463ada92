import Basics
import Foundation
import JSON

/// Text in whichever encoding it was saved, read as UTF-8 a piece at a time and as often as needed.
package final class TextFile {
  /// What messages call the file.
  let name: String
  let size: Int
  private(set) var encoding = TextEncoding.utf8
  /// The offset after any byte-order mark.
  private(set) var start = 0
  private let pieceSize: Int
  private let read: (Range<Int>) throws -> [UInt8]

  /// Holds the file open, so every pass reads the same one even if another takes its name.
  convenience init(path: String, name: String, activity: Activity) throws {
    let file = try OpenFile(path: path, name: name)
    try self.init(name: name, size: file.size, pieceSize: 64 << 10) { range in
      try activity.checkCancellation()
      return try file.read(range)
    }
  }

  /// Tests make `pieceSize` small, to put the joins between pieces everywhere.
  package convenience init(bytes: [UInt8], pieceSize: Int = 64 << 10) throws {
    try self.init(name: "the text", size: bytes.count, pieceSize: pieceSize) { Array(bytes[$0]) }
  }

  /// For text that is known to be UTF-8.
  package init(utf8 bytes: [UInt8]) {
    name = "the text"
    size = bytes.count
    pieceSize = 64 << 10
    read = { Array(bytes[$0]) }
  }

  private init(
    name: String, size: Int, pieceSize: Int, read: @escaping (Range<Int>) throws -> [UInt8]
  ) throws {
    self.name = name
    self.size = size
    self.pieceSize = max(4, pieceSize)
    self.read = read
    let evident = TextEncoding.evident(in: try read(0..<min(size, 512)))
    start = evident?.markLength ?? 0
    if let evident, evident.encoding != .utf8 {
      encoding = evident.encoding
      return
    }
    var census = TextEncoding.Census()
    for offset in stride(from: start, to: size, by: self.pieceSize) {
      census.count(try read(offset..<min(size, offset + self.pieceSize)))
    }
    guard let likeliest = census.likeliest(isMarkedUTF8: evident != nil) else {
      throw failure("it is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8")
    }
    encoding = likeliest
  }

  /// The text that starts at `offset`, and where the next piece starts. Empty only at the end.
  func piece(at offset: Int) throws -> (text: [UInt8], next: Int) {
    guard offset < size else { return ([], size) }
    let end = min(size, offset + pieceSize)
    let (text, used) = encoding.decode(try read(offset..<end), isLast: end == size)
    return (text, offset + used)
  }

  /// The first pieces, which are enough to tell the format.
  func head() throws -> TextFile {
    var bytes = [UInt8]()
    var offset = start
    while bytes.count < 256 << 10, offset < size {
      let (text, next) = try piece(at: offset)
      bytes += text
      offset = next
    }
    return TextFile(utf8: bytes)
  }

  func failure(_ reason: String) -> Failure { .cannotImport(name, reason) }
}

private final class OpenFile {
  let size: Int
  private let name: String
  private let descriptor: Int32

  init(path: String, name: String) throws {
    self.name = name
    descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC)
    guard descriptor >= 0 else { throw Failure.cannotImport(name, Files.lastError) }
    size = max(0, Int(lseek(descriptor, 0, SEEK_END)))
  }

  deinit { if descriptor >= 0 { close(descriptor) } }

  func read(_ range: Range<Int>) throws -> [UInt8] {
    var bytes = [UInt8](repeating: 0, count: range.count)
    let length = pread(descriptor, &bytes, range.count, off_t(range.lowerBound))
    guard length == range.count else {
      throw Failure.cannotImport(name, length < 0 ? Files.lastError : "it changed as it was read")
    }
    return bytes
  }
}

extension Failure {
  static func cannotImport(_ name: String, _ reason: String) -> Failure {
    Failure(
      .badFile, "Cannot import \(name.excerpt): \(reason).", facts: ["path": JSON(name).excerpt])
  }
}
