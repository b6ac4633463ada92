import JSON

extension JSON {
  /// The same JSON, with an escape for each character that a terminal would act on.
  func printable(isIndented: Bool) -> String {
    let text = isIndented ? indentedText : text
    guard text.unicodeScalars.contains(where: \.needsEscape) else { return text }
    return text.unicodeScalars.map { scalar in
      let digits = String(scalar.value, radix: 16)
      return scalar.needsEscape ? "\\u" + ("000" + digits).suffix(4) : String(scalar)
    }.joined()
  }
}

extension Unicode.Scalar {
  fileprivate var needsEscape: Bool { controlsTerminal && self != "\n" }
}
