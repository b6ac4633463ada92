import Basics
import Foundation

/// A Digital Object Identifier, such as `10.1007/978-3-658-17671-6`.
package struct DOI: Sendable, Hashable {
  private static let maxBytes = 500

  /// In lower case, since DOIs are compared without regard to case.
  package let name: String

  /// Reads a DOI that is bare, labelled `doi:`, or the address of its page at doi.org.
  package init?(_ text: String) {
    var rest = text.trimmed.lowercased()[...]
    let address = rest.trimmingPrefix("https://").trimmingPrefix("http://").trimmingPrefix("www.")
      .trimmingPrefix("dx.")
    if address.hasPrefix("doi.org/") {
      let path = address.trimmingPrefix("doi.org/").prefix { $0 != "?" && $0 != "#" }
      rest = (path.removingPercentEncoding?.lowercased())?[...] ?? path
    } else {
      rest = rest.trimmingPrefix("urn:").trimmingPrefix("doi").drop { $0 == ":" || $0 == " " }
    }
    let parts = rest.split(separator: "/", maxSplits: 1, omittingEmptySubsequences: false)
    guard rest.utf8.count <= Self.maxBytes, parts.count == 2, !parts[1].isEmpty,
      parts[0].hasPrefix("10."), parts[0].count > 3,
      parts[0].utf8.allSatisfy({ $0.isDigit || $0 == UInt8(ascii: ".") }),
      !rest.unicodeScalars.contains(where: {
        $0.isSpace || $0.properties.generalCategory == .control
      })
    else { return nil }
    name = String(rest)
  }
}

extension Schema where Value == DOI {
  package static let doi = Schema(
    ["type": "string"], expected: "a DOI, such as \"10.1007/978-3-658-17671-6\"",
    decode: { $0.string.flatMap(DOI.init) }, encode: { .string($0.name) })
}
