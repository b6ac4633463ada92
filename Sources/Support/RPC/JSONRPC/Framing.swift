import Basics

/// How messages are told apart on the wire.
package enum Framing: Sendable {
  case lines
  /// `Content-Length` headers, as editors' stock clients use.
  case headers

  /// No header is longer.
  static let maxAdded = 40

  func frame(_ body: [UInt8], into output: inout [UInt8]) {
    if self == .headers { output += "Content-Length: \(body.count)\r\n\r\n".utf8 }
    output += body
    if self == .lines { output.append(0x0A) }
  }
}

/// Cuts input, which arrives in arbitrary pieces, into messages.
package struct Deframer {
  package enum Frame: Equatable {
    case message([UInt8])
    /// Past the size limit and skipped. Its start may still tell the id.
    case oversized(start: [UInt8])
    case malformed(problem: String)
  }

  private static let startLength = 4096

  /// Chosen by the first line that is not blank.
  package private(set) var framing: Framing?
  private let sizeLimit: Int
  /// The line or body so far; only its start, once it is past the limit.
  private var pending: [UInt8] = []
  private var isOversized = false
  private var declaredLength: Int?
  private var hasHeaders = false
  private var bodyBytesLeft = 0

  package init(sizeLimit: Int = Limits.message) { self.sizeLimit = sizeLimit }

  /// Consumes input up to the end of the next frame. Nil when it ran out first.
  package mutating func next(from input: inout ArraySlice<UInt8>) -> Frame? {
    while !input.isEmpty {
      if bodyBytesLeft > 0 {
        let piece = input.prefix(bodyBytesLeft)
        input = input.dropFirst(piece.count)
        bodyBytesLeft -= piece.count
        append(piece)
        if bodyBytesLeft == 0 { return takeMessage() }
      } else if let end = input.firstIndex(of: 0x0A) {
        append(input[..<end])
        input = input[(end + 1)...]
        if let frame = endLine() { return frame }
      } else {
        append(input)
        input = []
      }
    }
    return nil
  }

  /// What is left at the end of input.
  package mutating func finish() -> Frame? {
    guard framing == .headers else { return endLine() }
    let isCut = bodyBytesLeft > 0 || hasHeaders || pending.contains { $0 > 0x20 }
    return isCut ? .malformed(problem: "the input ends inside a message") : nil
  }

  private mutating func append(_ piece: ArraySlice<UInt8>) {
    guard !isOversized else { return }
    pending += piece
    // A line's CR and byte order mark are not part of its message.
    if pending.count > sizeLimit + 4 { dropAllButStart() }
  }

  private mutating func dropAllButStart() {
    pending = Array(pending.prefix(Self.startLength))
    isOversized = true
  }

  private mutating func takeMessage() -> Frame {
    if pending.count > sizeLimit { dropAllButStart() }
    let bytes = exchange(&pending, with: [])
    return exchange(&isOversized, with: false) ? .oversized(start: bytes) : .message(bytes)
  }

  private mutating func endLine() -> Frame? {
    if pending.first == 0xEF, pending.starts(with: [UInt8].byteOrderMark) { pending.removeFirst(3) }
    if pending.last == 0x0D { pending.removeLast() }
    if !isOversized, pending.allSatisfy({ $0 == 0x20 || $0 == 0x09 || $0 == 0x0D }) {
      pending = []
      return hasHeaders ? endHeaders() : nil
    }
    if framing == .lines { return takeMessage() }

    let line = String(decoding: pending.suffix(Self.startLength), as: UTF8.self).lowercased()
    if framing == nil {
      let isHeader = line.hasPrefix("content-length:") || line.hasPrefix("content-type:")
      framing = isHeader ? .headers : .lines
      guard isHeader else { return takeMessage() }
    }
    pending = []
    isOversized = false
    hasHeaders = true
    // After a message whose length was too short, the next header follows the rest of that body, so
    // it is looked for anywhere in the line. A match in mid-line may also be the end of another
    // header's name, and so never replaces a length that was already read.
    if let name = line.ranges(of: "content-length:").last,
      declaredLength == nil || name.lowerBound == line.startIndex
    {
      declaredLength = Int(String(line[name.upperBound...]).trimmed)
    }
    return nil
  }

  private mutating func endHeaders() -> Frame? {
    hasHeaders = false
    guard let length = declaredLength.take(), length > 0 else {
      return .malformed(problem: "its headers have no valid Content-Length")
    }
    bodyBytesLeft = length
    return nil
  }
}
