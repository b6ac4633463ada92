import JSON

extension JSON {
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
