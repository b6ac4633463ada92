import Basics
import BookModel

struct BibTeXEntry {
  struct Field {
    var name: String
    let tex: String
    /// Set where braces around `tex` would not do, since it uses a name that only a style or another file defines.
    var expression: String?

    var written: String { expression ?? "{\(tex)}" }
  }

  /// In lower case, as are the names of fields.
  let type: String
  var key = ""
  /// As written, with `@string` names filled in. A name may repeat.
  var fields: [Field] = []
  /// Why the entry cannot be used.
  var problem: String?
  /// Names that no `@string` defines. Each stands for itself.
  var unknownStrings: [String] = []

  subscript(name: String) -> String? { fields.first { $0.name == name }?.tex }
  var size: Int { fields.reduce(100) { $0 + 50 + $1.tex.utf8.count } }
}

/// The entries of a BibTeX or BibLaTeX file, one at a time.
struct BibTeXReader {
  /// For what is held while a file is read: its strings, and the entries that others refer to.
  static let maxHeldBytes = 32 << 20

  /// What an entry is indented with when it was copied from a web page.
  private static let noBreakSpace = Array("\u{A0}".utf8)

  private struct Broken: Error { let reason: String }

  /// Where JabRef was told that attached files are.
  private(set) var fileDirectory: String?
  private(set) var macros = TeXMacros()
  private var splitter: BibTeXSplitter
  /// How many bytes `@string` names may yet stand for. A few lines that double one another would fill any memory.
  private var expansionBudget: Int
  private var strings: [String: [UInt8]] = [:]
  private var heldBytes = 0
  private var rest: ArraySlice<UInt8> = []

  init(_ file: TextFile) {
    splitter = BibTeXSplitter(file)
    expansionBudget = 20 * (file.size - file.start) + (256 << 10)
  }

  static func recognizes(_ opening: FileSample.Opening) -> Bool {
    opening.outsideCells.contains { line in
      guard line.hasPrefix("@") else { return false }
      let type = line.utf8.dropFirst().prefix { $0.lowercased.isLowercaseLetter }
      let next = line.utf8.dropFirst(type.count + 1).first { $0 != .space }
      return !type.isEmpty && (next == UInt8(ascii: "{") || next == UInt8(ascii: "("))
    }
  }

  /// For a file that opens with a long comment.
  static func hasEntry(_ file: TextFile) throws -> Bool {
    var reader = BibTeXReader(try file.head())
    return try reader.next().map { $0.problem == nil && !$0.fields.isEmpty } ?? false
  }

  mutating func next() throws -> BibTeXEntry? {
    while let piece = try splitter.next() {
      var entry = BibTeXEntry(type: piece.type, problem: piece.problem)
      rest = piece.body[...]
      switch piece.type {
      case "preamble": macros.read(preamble: String(utf8: rest))
      case "comment":
        let setting = "jabref-meta: fileDirectory:".utf8
        guard rest.starts(with: setting) else { continue }
        fileDirectory = String(utf8: rest.dropFirst(setting.count)).trimming("; \r\n")
      case "string":
        // An entry that uses a broken `@string` is warned that the string is not defined.
        try? readFields(into: &entry)
        heldBytes += entry.size
        guard heldBytes <= Self.maxHeldBytes else { continue }
        for field in entry.fields { strings[field.name] = Array(field.tex.utf8) }
      default:
        let key = rest.prefix { $0 != .comma }
        if !key.contains(UInt8(ascii: "=")) {
          entry.key = String(utf8: key).trimmed
          rest = rest.dropFirst(key.count)
        }
        do { try readFields(into: &entry) } catch { entry.problem = entry.problem ?? error.reason }
        return entry
      }
    }
    return nil
  }

  /// A comma may be missing.
  private mutating func readFields(into entry: inout BibTeXEntry) throws(Broken) {
    var room = 4 * Limits.text
    while skipSpace(andCommas: true) {
      let name = String(utf8: takeName()).lowercased()
      guard !name.isEmpty, skipSpace(), take("=") else {
        let text = String(utf8: rest.prefix(30)).singleSpaced
        throw Broken(
          reason: "\"\(name.isEmpty ? text : name.excerpt)\" is not followed by = and a value")
      }
      var (tex, expression, hasName) = ([UInt8](), [UInt8](), false)
      repeat {
        let (piece, isName) = try value(of: name, in: &entry)
        tex += piece
        expression += (expression.isEmpty ? "" : " # ").utf8
        expression += isName ? piece : "{".utf8 + piece + "}".utf8
        hasName = hasName || isName
        guard tex.count <= room else { throw Broken(reason: "its \(name.excerpt) is too long") }
      } while skipSpace() && take("#")
      room -= tex.count
      entry.fields.append(
        .init(
          name: name, tex: String(utf8: tex), expression: hasName ? String(utf8: expression) : nil))
    }
  }

  private mutating func value(of field: String, in entry: inout BibTeXEntry) throws(Broken) -> (
    tex: ArraySlice<UInt8>, isName: Bool
  ) {
    _ = skipSpace()
    guard let opener = rest.first, opener == UInt8(ascii: "{") || opener == .quote else {
      let word = takeName()
      let name = String(utf8: word).lowercased()
      if let text = strings[name] {
        guard text.count <= min(expansionBudget, 64 << 10) else {
          throw Broken(reason: "its @strings stand for too much text")
        }
        expansionBudget -= text.count
        return (text[...], false)
      }
      let isName = word.first?.isDigit == false
      if isName, field != "month", entry.unknownStrings.count < 10 {
        entry.unknownStrings.append(name)
      }
      return (word, isName)
    }
    var depth = 0
    var previous = opener
    for index in rest.indices.dropFirst() {
      let byte = rest[index]
      // `\"` is an accent, though BibTeX itself would end the value there.
      if depth == 0,
        opener == .quote ? byte == .quote && previous != .backslash : byte == UInt8(ascii: "}")
      {
        defer { rest = rest[(index + 1)...] }
        return (rest[..<index].dropFirst(), false)
      }
      depth += byte == UInt8(ascii: "{") ? 1 : byte == UInt8(ascii: "}") ? -1 : 0
      previous = byte
    }
    throw Broken(reason: "its \(field.excerpt) is never closed")
  }

  /// Also passes comments. Returns whether anything is left.
  private mutating func skipSpace(andCommas: Bool = false) -> Bool {
    while true {
      rest = rest.drop { $0.isWhiteSpace || andCommas && $0 == .comma }
      if rest.starts(with: Self.noBreakSpace) {
        rest = rest.dropFirst(Self.noBreakSpace.count)
        continue
      }
      guard take("%") else { return !rest.isEmpty }
      rest = rest.drop { !$0.isLineEnd }
    }
  }

  private mutating func takeName() -> ArraySlice<UInt8> {
    var name = rest.prefix { !$0.isWhiteSpace && !"\"#%,={}".utf8.contains($0) }
    if let space = name.firstRange(of: Self.noBreakSpace) { name = name[..<space.lowerBound] }
    rest = rest.dropFirst(name.count)
    return name
  }

  private mutating func take(_ ascii: Unicode.Scalar) -> Bool {
    rest.first == UInt8(ascii: ascii) && rest.popFirst() != nil
  }
}
