import AlmanacCore
import JSON
import Terminal

extension JSON {
  /// The elements of a list, and none of anything else.
  var items: [JSON] { array ?? [] }

  /// As a field of a line: empty for null, a list with commas, and an object as JSON.
  var plain: String {
    switch self {
    case .null, .object([]): ""
    case .string(let value): value
    case .array(let items) where items.allSatisfy { $0.members == nil }:
      items.map(\.plain).joined(separator: ", ")
    default: text
    }
  }

  func fields(_ keys: String...) -> [String] { keys.map { self[$0].plain } }

  /// "3 books", of a number.
  func counting(_ noun: String) -> String { (int ?? 0).counting(noun) }

  /// This object with the members of another, which win.
  func merging(_ other: JSON) -> JSON {
    (other.members ?? []).reduce(self) { $0.adding($1.key, $1.value) }
  }

  func removing(_ keys: Set<String>) -> JSON {
    .object((members ?? []).filter { !keys.contains($0.key) })
  }

  /// The same JSON, with an escape for each character that a terminal would act on.
  func printable(isIndented: Bool) -> String {
    let text = isIndented ? indented(by: "") : text
    guard text.unicodeScalars.contains(where: \.needsEscape) else { return text }
    return text.unicodeScalars.map { scalar in
      let digits = String(scalar.value, radix: 16)
      return scalar.needsEscape ? "\\u" + ("000" + digits).suffix(4) : String(scalar)
    }.joined()
  }

  private func indented(by margin: String) -> String {
    let inner = margin + "  "
    func block(_ open: String, _ lines: [String], _ close: String) -> String {
      "\(open)\n\(inner)\(lines.joined(separator: ",\n" + inner))\n\(margin)\(close)"
    }
    return switch self {
    case .array(let items) where !items.isEmpty:
      block("[", items.map { $0.indented(by: inner) }, "]")
    case .object(let members) where !members.isEmpty:
      block("{", members.map { "\(JSON($0.key).text): \($0.value.indented(by: inner))" }, "}")
    default: text
    }
  }
}

extension Unicode.Scalar {
  fileprivate var needsEscape: Bool { controlsTerminal && self != "\n" }
}

extension Text {
  init(of value: JSON, _ style: Style = .plain) { self.init(value.plain, style) }

  /// Between facts on one line.
  static let dot = Text(" · ", .dim)
  // The marks before the outcome of a write or a check.
  static let done = Text("✓ ", .green)
  static let skipped = Text("- ", .dim)
  static let failed = Text("✗ ", .red)
}

extension String {
  /// "Min rating" for `minRating`.
  var asWords: String {
    let words = kebabCased.replacing("-", with: " ")
    return words.prefix(1).uppercased() + words.dropFirst()
  }
}
