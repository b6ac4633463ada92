/// BibTeX's lists of names: `von Last, Jr, First and First Last and {An Organisation}`.
enum BibTeXNames {
  static func read(_ tex: String, as role: String, into reference: inout Reference) throws {
    for name in TeX.split(tex, at: [" and "]) where !name.isEmpty {
      guard name != "others" else {
        try reference.read(role, TeX.plainText(tex), as: .keptWhole)
        continue
      }
      let written = TeX.split(name, at: [","])
      let parts = written.map(TeX.plainText).filter { !$0.isEmpty }
      if let named = namedParts(in: parts) {
        let family = [named["prefix"], named["family"]].compactMap { $0 }.joined(separator: " ")
        reference.add(
          family: family, given: named["given"] ?? "", suffix: named["suffix"] ?? "", role: role)
      } else if parts.count == 2 {
        reference.add(family: parts[0], given: parts[1], role: role)
      } else if parts.count == 3, let suffix = parts[1...].firstIndex(where: NamePart.isSuffix) {
        reference.add(family: parts[0], given: parts[3 - suffix], suffix: parts[suffix], role: role)
      } else if parts.count > 2 {
        // The file's writer joined people with commas, which BibTeX would refuse.
        for var person in WrittenNames.people(in: TeX.plainText(name)) {
          person.roles = [role]
          reference.record.add(person)
        }
      } else {
        add(inReadingOrder: written[0], as: role, to: &reference)
      }
    }
  }

  /// Only braces around several words say more of the family name than the spelling does.
  private static func add(
    inReadingOrder name: String, as role: String, to reference: inout Reference
  ) {
    let words = TeX.split(name, at: [" "]).map(TeX.plainText)
    guard let family = words.last, family.has(" "), name.hasSuffix("}") else {
      return reference.record.add(WrittenPerson(name: TeX.plainText(name), roles: [role]))
    }
    reference.add(family: family, given: words.dropLast().joined(separator: " "), role: role)
  }

  /// Biber's `family=Gogh, given=Vincent, prefix=van`.
  private static func namedParts(in parts: [String]) -> [String: String]? {
    let named = Dictionary(parts.compactMap { $0.halves(at: "=") }.map { ($0, $1) }) { first, _ in
      first
    }
    return named["family"] == nil ? nil : named
  }
}
