import Basics

/// Text whose byte order is the order that people expect. These keys are stored, so a change to
/// them needs a migration with `changesDerivedData`.
package enum SortKey {
  private static let longest = 400

  /// Ignores case, accents and punctuation, and puts "Book 2" before "Book 10".
  static func natural(_ words: Words) -> String {
    guard words.spelled.contains(where: \.isDigit) else {
      return String(decoding: words.spelled.prefix(longest), as: UTF8.self)
    }
    var key: [UInt8] = []
    var rest = words.spelled[...]
    while let first = rest.first, key.count < longest {
      let run = rest.prefix { $0.isDigit == first.isDigit }
      rest = rest.dropFirst(run.count)
      if first.isDigit {
        let digits = run.drop { $0 == UInt8(ascii: "0") }
        key += min(digits.count, 99).padded(2).utf8
        key += digits
      } else {
        key += run
      }
    }
    return String(decoding: key.prefix(longest), as: UTF8.self)
  }

  /// Family name first. Two spaces end it, which puts "Smith, Zadie" before "Smith Jones, Ann".
  package static func author(_ name: PersonName) -> String {
    let family = Words(of: name.family).spelled
    let rest = [name.givenWords.spelled, Words(of: name.suffix).spelled].filter { !$0.isEmpty }
      .joined(separator: [0x20])
    return String(
      decoding: (family.isEmpty ? Array(name.family.utf8) : family) + [0x20, 0x20] + rest,
      as: UTF8.self)
  }

  /// After every name.
  package static let noAuthor = "\u{10FFFF}"
}
