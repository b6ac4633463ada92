import BookModel

// Marks and words that may stand between two people, or inside one name.
extension WrittenNames {
  private static let conjunctions = [
    "&", " and ", " And ", " AND ", " with ", " + ", " und ", " et ", " och ", " og ", " и ",
  ]

  /// A quick test that passes over most names, whose words all start with a capital.
  static func mayHoldJoiningWord(_ text: String) -> Bool {
    text.has("&")
      || text.withBytes { bytes in
        bytes.ranges(between: .space).contains { place in
          guard bytes[place.lowerBound].isUppercaseLetter else { return true }
          return place.count < 4 && ["and", "by"].contains(bytes.text(in: place).lowercased())
        }
      }
  }

  /// "AC/DC" and "Elm Books A/S" are one name each, and the slash of `</b>` parts nobody.
  static func splitAtSlashes(_ text: String) -> [String] {
    guard text.has("/"), !text.has("<") else { return [text] }
    let pieces = text.piecesOutsideBrackets(around: ["/"])
    let arePeople = pieces.allSatisfy { $0.utf8.count > 2 } && text.has(" ")
    return arePeople ? pieces : [text]
  }

  /// "Simon & Schuster" and "Food and Agriculture Organization" are one name each.
  static func splitAtConjunctions(_ text: String) -> [[NamePart]] {
    guard mayHoldJoiningWord(text) else { return [NamePart.all(in: text)] }
    var pieces = text.piecesOutsideBrackets(around: conjunctions)
    // "et al." and "and others" name nobody, and belong to the name before them.
    if pieces.count > 1, let last = pieces.last, ["al", "others"].contains(last.keyword) {
      pieces.removeLast()
      pieces[pieces.count - 1] += ", et al."
    }
    if pieces.count == 1 {
      // "y" and "e" also join family names, as in "Ortega y Gasset, José".
      let sides = pieces[0].piecesOutsideBrackets(around: [" y ", " e "])
      guard sides.count > 1 else { return [NamePart.all(in: pieces[0])] }
      let groups = sides.map(NamePart.all)
      let arePeople =
        groups.joined().allSatisfy(\.isFullName) || groups.allSatisfy { $0.count == 2 }
      return arePeople ? groups : [NamePart.all(in: text)]
    }
    var groups = pieces.map(NamePart.all)
    if groups.enumerated().allSatisfy({ standsAlone($1, isFirst: $0 == 0) }) { return groups }
    let parts = Array(groups.joined())
    if !parts.contains(where: { NamePart.namesOrganization($0.text) }) {
      if parts.count(where: \.isFullName) * 2 > parts.count { return groups }
      if groups.map(\.count) == [1, 1], parts[0].words.count == 1, parts[1].isFullName {
        groups[0][0].takeFamilyName(of: parts[1])
        return groups
      }
    }
    return [NamePart.all(in: text)]
  }

  /// Whether one side of a conjunction is a name, or a list of them, without the other.
  private static func standsAlone(_ parts: [NamePart], isFirst: Bool) -> Bool {
    guard parts.count == 1, let part = parts.first else {
      return parts.allSatisfy { !$0.isOrganization || isWholeOrganization($0) }
    }
    guard part.isOrganization else {
      return part.isFullName || part.isKnownMononym || !part.roles.isEmpty
    }
    return isWholeOrganization(part)
      || isFirst && part.words.last.map(NamePart.namesOrganization) == true
  }

  /// "World Health Organization" can stand alone, unlike "Agriculture Organization" or "Department
  /// of Health".
  static func isWholeOrganization(_ part: NamePart) -> Bool {
    part.words.first?.lowercased() == "the"
      || part.words.count > 2 && part.words.last.map(NamePart.namesOrganization) == true
        && !part.words.contains { $0 == "and" || $0 == "&" }
  }
}
