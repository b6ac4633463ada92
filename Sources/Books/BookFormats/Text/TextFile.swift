import Basics
import BookModel
import JSON

/// Text in whichever encoding it was saved, read as UTF-8 a piece at a time and as often as needed.
package final class TextFile {
  private static let utf8 = "UTF-8"
  private static let usualPieceSize = 64 << 10

  /// What messages call the file.
  let name: String
  private(set) var size: Int
  private(set) var encoding = utf8
  /// Whether some bytes mean nothing in the encoding. Each becomes U+FFFD when a string is made of it.
  private(set) var hasStrayBytes = false
  /// Whether the encoding is only a guess.
  private(set) var isGuessed = false
  /// The offset after any byte-order mark.
  private(set) var start = 0
  private let pieceSize: Int
  private var read: (Range<Int>) throws -> [UInt8]

  /// `encoding` counts unless the file has a byte-order mark.
  convenience init(path: String, name: String, encoding: String? = nil, activity: Activity) throws {
    let file = try OpenFile(path: path, name: name)
    self.init(utf8: file, in: 0..<file.size, activity: activity)
    try decode(from: encoding, activity: activity)
  }

  /// Tests make `pieceSize` small, to put the joins between pieces everywhere.
  package convenience init(bytes: [UInt8], pieceSize: Int = 64 << 10) throws {
    self.init(name: "the text", size: bytes.count, pieceSize: max(4, pieceSize)) {
      Array(bytes[$0])
    }
    try decode(from: nil, activity: Activity())
  }

  package convenience init(utf8 bytes: [UInt8]) {
    self.init(name: "the text", size: bytes.count) { Array(bytes[$0]) }
  }

  convenience init(utf8 file: OpenFile, in part: Range<Int>, activity: Activity) {
    self.init(name: file.name, size: part.count, read: file.reader(activity))
    (start, size) = (part.lowerBound, part.upperBound)
  }

  private init(
    name: String, size: Int, pieceSize: Int = usualPieceSize,
    read: @escaping (Range<Int>) throws -> [UInt8]
  ) {
    self.name = name
    self.size = size
    self.pieceSize = pieceSize
    self.read = read
  }

  /// The text that starts at `offset`, and where the next piece starts. Empty only at the end.
  func piece(at offset: Int) throws -> (text: [UInt8], next: Int) {
    guard offset < size else { return ([], size) }
    let end = min(size, offset + pieceSize)
    return (try read(offset..<end), end)
  }

  /// The first pieces, which are enough to tell the format.
  func head() throws -> TextFile {
    TextFile(utf8: try read(start..<min(size, start + (256 << 10))))
  }

  /// A line that shows whether the encoding is right.
  func firstLineBeyondASCII() throws -> String? {
    var cursor = TextCursor(self)
    while let line = try cursor.line()?.text {
      guard let index = line.unicodeScalars.firstIndex(where: { !$0.isASCII }) else { continue }
      return String(
        line.unicodeScalars[..<index].suffix(40) + line.unicodeScalars[index...].prefix(60))
    }
    return nil
  }

  var strayByteWarning: String {
    "It holds a byte that is not \(encoding), which is shown as \u{FFFD}."
  }

  func failure(_ reason: String) -> Failure { .cannotImport(name, reason) }

  private func decode(from stated: String?, activity: Activity) throws {
    let mark = Transcoder.encoding(markedIn: try read(0..<min(size, 4)))
    start = mark?.markLength ?? 0
    var named = mark?.name ?? stated
    if named?.keyword ?? "utf8" == "utf8" {
      let census = try utf8Census()
      // UTF-16 with no mark may pass for UTF-8, but for its zeros.
      if try named != nil || census.strays <= census.letters && !read(0..<min(size, 2)).contains(0)
      {
        return hasStrayBytes = census.strays > 0
      }
      // The detector reads only the first few thousand bytes that it is given.
      let from = max(0, (census.firstLetter ?? 0) - 4096) & ~3
      named = EncodingDetector.guess(try read(from..<min(size, from + Self.usualPieceSize)))
      isGuessed = named?.hasPrefix("UTF") == false
    }
    guard let transcoder = named.flatMap(Transcoder.init) else {
      throw failure("it is not text in any encoding that can be told. Name one with encoding")
    }
    let copy = try OpenFile(temporaryFor: name)
    for offset in stride(from: start, to: size, by: pieceSize) {
      let (bytes, next) = try piece(at: offset)
      try copy.append(transcoder.convert(bytes, isLast: next == size))
    }
    (read, size, start) = (copy.reader(activity), copy.size, 0)
    (encoding, hasStrayBytes) = (transcoder.name, transcoder.hasStrayBytes)
  }

  /// How many characters beyond ASCII are sound UTF-8 and how many are not, and where the first is.
  private func utf8Census() throws -> (letters: Int, strays: Int, firstLetter: Int?) {
    var census = (letters: 0, strays: 0, firstLetter: Int?.none)
    var offset = start
    while offset < size {
      var bytes = try read(offset..<min(size, offset + pieceSize + 3))
      let beyond = bytes.dropFirst(pieceSize).drop(while: UTF8.isContinuation).count
      bytes.removeLast(beyond)
      defer { offset += bytes.count }
      guard let first = bytes.firstIndex(where: { $0 >= 0x80 }) else { continue }
      let text = String(decoding: bytes, as: UTF8.self)
      let strays =
        text.withBytes { $0.elementsEqual(bytes) }
        ? 0 : text.unicodeScalars.count { $0 == "\u{FFFD}" }
      census.letters += text.utf8.count { $0 >= 0xC0 } - strays
      census.strays += strays
      census.firstLetter = census.firstLetter ?? offset + first
    }
    return census
  }
}

extension OpenFile {
  fileprivate func reader(_ activity: Activity) -> (Range<Int>) throws -> [UInt8] {
    { range in
      try activity.checkCancellation()
      return try self.read(range)
    }
  }
}

extension String {
  var hasStrayByte: Bool { unicodeScalars.contains("\u{FFFD}") }
}

extension Failure {
  static func cannotImport(_ name: String, _ reason: String) -> Failure {
    Failure(
      .badFile, "Cannot import \(name.excerpt): \(reason).", facts: ["path": JSON(name).excerpt])
  }
}
