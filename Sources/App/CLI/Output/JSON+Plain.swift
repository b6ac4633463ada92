import Basics
import JSON

extension JSON {
  /// The elements of a list. Empty for any other value.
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
  /// `min-rating` for `minRating`.
  var kebabCased: String { map { $0.isUppercase ? "-" + $0.lowercased() : String($0) }.joined() }

  /// "Min rating" for `minRating`.
  var asWords: String {
    let words = kebabCased.replacing("-", with: " ")
    return words.prefix(1).uppercased() + words.dropFirst()
  }
}
