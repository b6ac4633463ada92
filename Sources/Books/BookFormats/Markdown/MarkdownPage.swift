import Basics

/// A book's page in a folder of notes, which Almanac and the user both write in.
///
/// Almanac's text is one marked block, and its properties are those that still match their checksums.
/// An update changes nothing else, byte for byte.
package struct MarkdownPage {
  package typealias Property = (key: String, value: String)

  private static let uidKey = "almanac-uid"
  private static let checksumsKey = "almanac-checksums"
  private static let blockStart = "<!-- almanac:begin"
  private static let blockEnd = "<!-- almanac:end -->"

  private var frontMatter: PageProperties
  /// By key, the checksum of the value that Almanac last wrote.
  private var checksums: [String: String] = [:]
  private var above: [PageLine] = [PageLine("")]
  private var block: [PageLine] = []
  private var isBlockEdited = false
  private var below: [PageLine] = []

  package init(uid: UID) {
    frontMatter = PageProperties()
    frontMatter.set(Self.uidKey, to: uid.text)
  }

  /// The book whose page begins with `head`.
  package static func uid(ofPageStarting head: [UInt8]) -> UID? {
    PageProperties(PageLine.all(in: head))?.value(of: uidKey).flatMap {
      UID(String($0.filter { $0.isHexDigit || $0 == "-" }))
    }
  }

  /// Nil for a file with no front matter.
  package init?(_ bytes: [UInt8]) {
    let lines = PageLine.all(in: bytes)
    guard let frontMatter = PageProperties(lines) else { return nil }
    self.frontMatter = frontMatter
    let body = lines.dropFirst(frontMatter.lineCount)
    for pair in frontMatter.value(of: Self.checksumsKey)?.pieces(between: " \"'") ?? [] {
      let parts = pair.pieces(between: "=")
      if let key = parts.first { checksums[key] = parts.last }
    }
    if let start = body.firstIndex(where: { $0.text.hasPrefix(Self.blockStart) }) {
      let rest = body[start...].dropFirst()
      let end = rest.firstIndex { $0.text == Self.blockEnd } ?? rest.endIndex
      above = Array(body[..<start])
      block = Array(rest[..<end])
      below = Array(rest[end...].dropFirst())
      isBlockEdited = !body[start].text.contains(Self.checksum(of: block))
    } else {
      readUnmarked(body, in: lines)
    }
    self.frontMatter.removeEvery(Self.unmarkedChecksumKey)
  }

  package mutating func update(properties: [Property], text: String) {
    let written = Set(properties.map(\.key))
    for (key, checksum) in checksums where !written.contains(key) {
      if frontMatter.value(of: key).map(Self.checksum) == checksum { frontMatter.remove(key) }
      checksums[key] = nil
    }
    for (key, value) in properties {
      let local = frontMatter.value(of: key).map(Self.checksum)
      let incoming = Self.checksum(of: value)
      // A property that the user has edited or deleted stays so.
      guard local == checksums[key] || local == incoming else { continue }
      if local != incoming { frontMatter.set(key, to: value) }
      checksums[key] = incoming
    }
    let list = checksums.sorted(by: <).map { "\($0)=\($1)" }.joined(separator: " ")
    if frontMatter.value(of: Self.checksumsKey).map(Self.checksum) != Self.checksum(of: list) {
      frontMatter.set(Self.checksumsKey, to: list)
    }
    let new = PageLine.all(in: Array(text.utf8)).map { PageLine($0.text) }
    if isBlockEdited, case let own = Self.lines(of: block, notIn: new), !own.isEmpty {
      below =
        [PageLine("")] + own + (below.first?.text.isEmpty == false ? [PageLine("")] : []) + below
    }
    block = new
    isBlockEdited = false
  }

  package var bytes: [UInt8] {
    let start = PageLine(
      "\(Self.blockStart) \(Self.checksum(of: block)) Almanac rewrites this block. Write above or below it. -->"
    )
    let lines = frontMatter.lines + above + [start] + block + [PageLine(Self.blockEnd)] + below
    return PageLine.join(lines, ending: frontMatter.lines.first?.ending ?? [.lineFeed])
  }

  /// The lines of an edited block that may be the user's, with the blank lines that follow them.
  private static func lines(of old: [PageLine], notIn new: [PageLine]) -> [PageLine] {
    var counts = Dictionary(new.map { ($0.text, 1) }, uniquingKeysWith: +)
    var own: [PageLine] = []
    var wasOwn = false
    for line in old {
      if !line.text.isEmpty {
        counts[line.text, default: 0] -= 1
        let isOwn = counts[line.text, default: 0] < 0
        if isOwn, !wasOwn, own.last?.text.isEmpty == false { own.append(PageLine("")) }
        wasOwn = isOwn
      }
      if wasOwn { own.append(line) }
    }
    while own.last?.text.isEmpty == true { own.removeLast() }
    return own
  }

  private static func checksum(of block: [PageLine]) -> String {
    var hash = StableHash()
    for line in block where !line.text.isEmpty { hash.add(line.text) }
    return String(hash.mixed >> 32 | 1 << 31, radix: 16)
  }

  /// Obsidian rewrites the quotes and lists of every property when one is edited.
  private static func checksum(of value: String) -> String {
    let plain = value.unicodeScalars.filter {
      !$0.isSpace && !#""'[],-\"#.unicodeScalars.contains($0)
    }
    return String(StableHash(String(plain)).mixed >> 32, radix: 36)
  }
}

/// Pages of Almanac 1.1, which have no block and one checksum of all that follows it.
extension MarkdownPage {
  private static let unmarkedChecksumKey = "almanac-checksum"

  private mutating func readUnmarked(_ body: ArraySlice<PageLine>, in lines: [PageLine]) {
    let stated = frontMatter.value(of: Self.unmarkedChecksumKey)
    var hash = StableHash()
    var end: Int?
    // The user may only have added to the end, and all before that is then known to be Almanac's.
    for index in lines.indices.dropFirst(2) where end == nil {
      for byte in lines[index].content + [.lineFeed] { hash.add(byte: byte) }
      if index >= body.startIndex, stated == "\"\(String(hash.mixed | 1 << 63, radix: 16))\"" {
        end = index + 1
      }
    }
    let ours = body[..<(end ?? body.endIndex)]
    let start = ours.firstIndex { $0.text.hasPrefix("# ") } ?? ours.startIndex
    above = Array(ours[..<start])
    block = Array(ours[start...])
    below = Array(body[ours.endIndex...])
    isBlockEdited = end == nil
    guard end != nil else { return }
    for key in frontMatter.keys where !key.hasPrefix("almanac-") {
      checksums[key] = frontMatter.value(of: key).map(Self.checksum)
    }
  }
}
