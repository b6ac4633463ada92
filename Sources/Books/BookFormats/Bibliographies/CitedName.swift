import BookModel

/// A name as a bibliography needs it.
struct CitedName {
  let whole: String
  /// Nil for a name that must not be turned round: an organisation's, a single name, or a name in
  /// Chinese, Japanese or Korean, where the family name comes first already.
  let person: PersonName?

  init(_ name: String, in context: some WriterContext) throws {
    let person = try context.name(of: name)
    let isEastAsian = name.unicodeScalars.contains(where: \.isEastAsian)
    whole = name
    self.person = person.given.isEmpty || isEastAsian ? nil : person
  }

  /// With any particle before the family name.
  var parts: (family: String, given: String, suffix: String)? {
    person.map { (($0.particle.isEmpty ? "" : $0.particle + " ") + $0.family, $0.given, $0.suffix) }
  }

  /// "Family, Given, Jr."
  var familyFirst: String? {
    parts.map { [$0.family, $0.given, $0.suffix].filter { !$0.isEmpty }.joined(separator: ", ") }
  }
}

extension Unicode.Scalar {
  var isEastAsian: Bool { (0x2E80...0xD7FF).contains(value) }
}

extension Book {
  func contributors(as role: String) -> [String] {
    contributors.filter { $0.role?.lowercased() == role }.map(\.name)
  }
}
