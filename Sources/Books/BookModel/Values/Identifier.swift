import Basics

/// The names in `identifiers` that Almanac itself writes and looks for.
package enum Identifier {
  /// An ISBN that is another book's own, as the volumes of a set share one.
  package static let isbn = "isbn"
  package static let doi = "doi"
  /// The key of a merged book.
  package static let citationKey = "citationKey"

  /// `isbn` for `isbn#2`.
  package static func scheme(of name: String) -> String {
    String(decoding: name.utf8.prefix { $0 != UInt8(ascii: "#") }, as: UTF8.self)
  }
}

extension [String: String] {
  /// `name` itself, and the keys in use among those that `addNumbered` would try for it.
  func places(ofNumbered name: String) -> [String] {
    let scheme = Identifier.scheme(of: name)
    let stem = Int(name.dropFirst(scheme.count + 1)) != nil ? scheme : name
    let numbered = sequence(first: 2) { $0 + 1 }.lazy.map { "\(stem)#\($0)" }.prefix {
      self[$0] != nil
    }
    return ([name, stem] + numbered).uniqued { $0 }
  }

  /// Adds a value under `name`, or under `name#2` and so on if that is taken. A repeat adds nothing.
  package mutating func addNumbered(_ value: String, as name: String) {
    // `isbn#2` from another book is numbered anew.
    let scheme = Identifier.scheme(of: name)
    let name = self[name] != value && Int(name.dropFirst(scheme.count + 1)) != nil ? scheme : name
    var key = name
    var number = 1
    while let present = self[key], present != value {
      number += 1
      key = "\(name)#\(number)"
    }
    self[key] = value
  }
}

extension Identifier {
  /// An identifier in the form in which it is compared.
  package struct Value: Hashable {
    package let scheme: String
    package let value: String

    private static let known: Set = ["asin", "doi", "goodreads", "lccn", "oclc", "openlibrary"]
    /// Schemes whose values are shared by many books, or are compared separately.
    private static let others: Set = [
      "isbn", "citationkey", "bisac", "ddc", "dewey", "issn", "lcc", "udc", "uri", "url",
      "wikidata",
    ]

    package init(_ text: String, in name: String) {
      let scheme = Identifier.scheme(of: name).lowercased()
      self.scheme = scheme.hasPrefix("amazon") || scheme.hasSuffix("asin") ? "asin" : scheme
      value = (scheme == isbn ? (try? ISBN(text))?.digits : nil) ?? text.trimmed.lowercased()
    }

    package init(_ own: ISBN) {
      scheme = isbn
      value = own.digits
    }

    /// Whether two books that share this identifier are the same book. A short value of an unknown
    /// scheme is more likely a shelf's number.
    package var namesABook: Bool {
      Self.known.contains(scheme)
        ? !value.isEmpty
        : value.utf8.count >= 6 && !Self.others.contains(scheme) && !scheme.contains("work")
          && !scheme.contains("series")
    }
  }

  package static func values(in identifiers: [String: String]) -> [Value] {
    identifiers.sorted(by: <).prefix(2000).map { Value($1, in: $0) }
  }
}
