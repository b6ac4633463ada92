import Basics
import JSON

extension Schema where Value == String {
  package static let dateFormat = Schema(
    ["type": "string", "minLength": 1, "maxLength": 200],
    expected: "a Unicode date pattern of up to 200 characters, such as \"EEEE, d MMMM HH:mm\"",
    decode: { json in
      guard let text = json.string, text.unicodeScalars.count <= 200, let pattern = text.nonBlank
      else { return nil }
      guard let fault = fault(inDatePattern: pattern) else { return pattern }
      throw Mismatch(
        json, mustBe: "a Unicode date pattern such as \"d 'de' MMMM HH:mm\" (\(fault))")
    }, encode: JSON.string)

  /// Foundation answers a faulty pattern with empty text.
  private static func fault(inDatePattern pattern: String) -> String? {
    let parts = pattern.unicodeScalars.split(separator: "'", omittingEmptySubsequences: false)
    guard !parts.count.isMultiple(of: 2) else { return "a quote is left open" }
    let unquoted = stride(from: 0, to: parts.count, by: 2).flatMap { parts[$0] }
    if unquoted.contains("%") { return "% belongs to strftime" }
    let fields = "GyYuUrQqMLwWdDFgEecabBhHKkmsSAzZOvVXx".unicodeScalars
    return unquoted.first { $0.isASCII && $0.properties.isAlphabetic && !fields.contains($0) }
      .map { "\($0) is no field, so it needs quotes" }
  }
}
