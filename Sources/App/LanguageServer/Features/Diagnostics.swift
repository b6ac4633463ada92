import Basics
import JSON
import Library

/// The citations that a build of the document would not resolve.
struct Diagnostics {
  private static let maxCount = 1000

  let document: TextDocument
  let library: Library
  /// The keys that the document's own files define.
  let localKeys: Set<String>

  func all(in scan: Scan, activity: Activity) throws -> [JSON] {
    let positions = Positions(in: document.text)
    var messages = [String: String?]()
    var found = [JSON]()
    for citation in scan.citations where citation.isCertain && found.count < Self.maxCount {
      try activity.checkCancellation()
      let message = try messages[citation.key] ?? message(for: citation.key)
      messages[citation.key] = .some(message)
      if let message {
        found.append(Self.diagnostic(message, range: positions.range(of: citation.range)))
      }
    }
    return found
  }

  /// Nil for a key that is known.
  func message(for key: String) throws -> String? {
    guard !localKeys.contains(key) else { return nil }
    guard let id = try library.id(citationKey: key) else {
      return "No book has the citation key \(key.excerpt)."
    }
    let book = try library.book(id: id)
    let spelling = try library.citationKey(of: book, isAllowed: document.syntax.allows)
    // Any other key that finds the book is an alias.
    guard key != spelling, key.lowercased() == book.citationKey?.lowercased() else { return nil }
    return "The citation key \(key.excerpt) is written \(spelling)."
  }

  /// The key that was likeliest meant, in the library or the document's own files.
  func correction(of key: String) throws -> String? {
    let id = try library.id(citationKey: key) ?? library.id(nearestCitationKey: key)
    let saved = try id.map {
      try library.citationKey(of: library.book(id: $0), isAllowed: document.syntax.allows)
    }
    let typed = Array(key.lowercased().unicodeScalars.prefix(200))
    func distance(_ other: String) -> Int {
      Suggestion.distance(typed, Array(other.lowercased().unicodeScalars))
    }
    let local = localKeys.filter {
      abs($0.unicodeScalars.count - typed.count) <= 2 && distance($0) <= min(2, typed.count / 4)
    }
    return ([saved].compactMap { $0 } + local.sorted()).min { distance($0) < distance($1) }
  }

  static func diagnostic(_ message: String, range: JSON) -> JSON {
    [
      "range": range, "severity": 2, "source": "almanac", "code": "unknown-key",
      "message": .string(message),
    ]
  }
}
