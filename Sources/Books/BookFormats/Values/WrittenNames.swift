import BookModel

/// Whether names are written "Ana Ruiz" or "Ruiz, Ana".
enum NameOrder: Sendable { case givenFirst, familyFirst }

/// One person or organisation in a cell.
struct WrittenPerson: Equatable {
  /// In reading order.
  var name: String
  /// "Family, Given", if it was written so.
  var sortName: String?
  var roles: [String] = []
  /// What an inverted name had in brackets, other than a known role.
  var remark: String?
  /// Whether the cell says more, such as a year of birth or "et al."
  var isAbridged = false

  fileprivate var abridged: WrittenPerson {
    var person = self
    person.isAbridged = true
    return person
  }
}

/// People's names in a cell, where a comma may part two people or the halves of one name.
enum WrittenNames {
  /// In bytes: some hundreds of names. Weighing each comma of a longer cell would stall an import.
  private static let longestList = 10_000

  /// Names that are known to be in reading order, between commas. "Jr." stays with its owner.
  static func commaList(_ text: String) -> [String] {
    guard text.has(",") else { return [text] }
    var names: [String] = []
    for piece in text.piecesOutsideBrackets(around: [","]) {
      if !names.isEmpty, NamePart.isSuffix(piece.bracketedEnding?.before ?? piece) {
        names[names.count - 1] += ", " + piece
      } else {
        names.append(piece)
      }
    }
    return names
  }

  /// Whatever a person might type: `Le Guin, Ursula K.`, `Terry Pratchett & Neil Gaiman`, or a list.
  /// `order` settles what the spelling leaves open.
  static func people(in text: String, order: NameOrder? = nil) -> [WrittenPerson] {
    if isPlain(text) { return [WrittenPerson(name: text)] }
    guard text.utf8.count <= longestList else {
      let separators = text.has(";") || text.has("|") ? ";|\n" : ",\n"
      return text.pieces(between: separators).map { WrittenPerson(name: $0) }
    }
    if case let plain = WrittenLink.removed(from: text), plain != text {
      return unlinkedPeople(in: plain, order: order).map(\.abridged)
    }
    // A program that takes the last word for the family name writes "al., Tom Vale et".
    guard text.hasPrefix("al., "), text.hasSuffix(" et") else {
      return unlinkedPeople(in: text, order: order)
    }
    return unlinkedPeople(in: String(text.dropFirst(5).dropLast(3)), order: nil).map(\.abridged)
  }

  private static func unlinkedPeople(in text: String, order: NameOrder?) -> [WrittenPerson] {
    let entries = text.piecesOutsideBrackets(around: [";", "|", "\n", "；", "、"])
    let groups = entries.flatMap(splitAtSlashes).flatMap(splitAtConjunctions)
    let order = order ?? (showInversion(groups, areEntries: entries.count > 1) ? .familyFirst : nil)
    var people: [WrittenPerson] = []
    var firstWithoutRole = 0
    for parts in groups.flatMap({ divide($0, order: order) }) {
      let person = person(from: parts)
      guard !NamePart.saysOthers(person.name) else {
        if !people.isEmpty { people[people.count - 1].isAbridged = true }
        continue
      }
      if parts.contains(where: \.hasSharedRole) {
        for index in firstWithoutRole..<people.count { people[index].roles = person.roles }
      }
      people.append(person)
      if !person.roles.isEmpty { firstWithoutRole = people.count }
    }
    return people
  }

  /// A text that is known to name one person, family name first if it has a comma.
  static func person(_ text: String) -> WrittenPerson {
    guard text.utf8.count <= longestList, !isPlain(text) else { return WrittenPerson(name: text) }
    if NamePart.saysOthers(text.pieces(between: ",").first ?? "") || text.hasPrefix("al., "),
      let person = people(in: text.hasPrefix("al., ") ? text : text.halves(at: ",")?.after ?? "")
        .first
    {
      return person.abridged
    }
    let text = WrittenLink.removed(from: text)
    guard text.has(",") || NamePart(text).isAbridged else { return WrittenPerson(name: text) }
    return person(from: NamePart.all(in: text)[...])
  }

  /// `Cortázar, Julio` as `Julio Cortázar`.
  static func inReadingOrder(_ name: String) -> String {
    guard name.has(","), case let person = PersonName(name), !person.isOrganization else {
      return name
    }
    return [person.given, person.particle, person.family, person.suffix].filter { !$0.isEmpty }
      .joined(separator: " ")
  }

  /// `Edith Grossman (Translator)`.
  static func contributor(_ text: String) -> Book.Contributor {
    let parts = text.bracketedEnding
    return Book.Contributor(name: parts?.before ?? text, role: parts?.inside)
  }

  /// Most cells hold one name and no mark. 0xE3 and 0xEF start the East Asian marks.
  private static func isPlain(_ text: String) -> Bool {
    !text.withBytes { $0.contains(where: marks.contains) } && !mayHoldJoiningWord(text)
  }

  private static let marks = Array(",;|\n/([@".utf8) + [0xE3, 0xEF]

  /// Whether the rest of a cell shows `Ruiz Mata, Ana Maria` to be one person.
  private static func showInversion(_ groups: [[NamePart]], areEntries: Bool) -> Bool {
    guard groups.count > 1 else { return false }
    return groups.contains { $0.count == 2 && $0[0].pairing(withGiven: $0[1]) >= .likely }
      || groups.allSatisfy { $0.count == 2 || areEntries && !$0.contains(where: \.isFullName) }
  }

  /// The parts of each person, among parts that only commas separate.
  private static func divide(_ parts: [NamePart], order: NameOrder?) -> [ArraySlice<NamePart>] {
    if parts.count == 2, areOneOrganization(parts[0], parts[1]) { return [parts[...]] }
    let pairings = zip(parts, parts.dropFirst()).map { $0.pairing(withGiven: $1) }
    let aligned = stride(from: 0, to: pairings.count, by: 2).map { pairings[$0] }
    let lowest: NamePart.Pairing
    if order == .givenFirst {
      // Initials alone are nobody, whatever the file's habit.
      return parts.count == 2 && parts[1].text.hasSuffix(".") && pairings == [.certain]
        ? [parts[...]] : parts.indices.map { parts[$0...$0] }
    } else if parts.count.isMultiple(of: 2), order == .familyFirst {
      lowest = .unlikely
    } else if parts.count.isMultiple(of: 2), aligned.allSatisfy({ $0 >= .possible }),
      aligned.contains(.certain) || aligned.allSatisfy({ $0 >= .likely })
    {
      lowest = .possible
    } else if parts.allSatisfy({ $0.words.count == 1 && !$0.isKnownMononym && !$0.text.has(".") }) {
      // An odd number of single words is a list of family names.
      return parts.indices.map { parts[$0...$0] }
    } else {
      lowest = .certain
    }
    var people = [ArraySlice<NamePart>]()
    var start = 0
    while start < parts.count {
      let isPair =
        start < pairings.count && pairings[start] >= lowest
        && (parts.count == 2 || lowest != .certain || !parts[start].isKnownMononym)
      people.append(parts[start...start + (isPair ? 1 : 0)])
      start += isPair ? 2 : 1
    }
    return people
  }

  /// `University of California, Los Angeles`, but not `Ana Ruiz, World Health Organization`.
  private static func areOneOrganization(_ first: NamePart, _ second: NamePart) -> Bool {
    if first.isOrganization { return first.suffix == nil && first.roles.isEmpty }
    return second.isOrganization && !(first.isFullName && isWholeOrganization(second))
  }

  private static func person(from parts: ArraySlice<NamePart>) -> WrittenPerson {
    var person = WrittenPerson(
      name: parts.map(\.name).joined(separator: ", "), roles: parts.flatMap(\.roles),
      isAbridged: parts.contains(where: \.isAbridged))
    guard parts.count > 1, let family = parts.first, !parts.contains(where: \.isOrganization) else {
      return person
    }
    var given = parts.dropFirst().flatMap(\.words)
    var familyWords = family.words
    var suffixes = parts.compactMap(\.suffix)
    if given.count > 1, NamePart.isSuffix(given[given.count - 1]) {
      suffixes.insert(given.removeLast(), at: 0)
    } else if familyWords.count > 1, NamePart.isSuffix(familyWords[familyWords.count - 1]) {
      suffixes.insert(familyWords.removeLast(), at: 0)
    }
    let halves = [familyWords, given].map { $0.joined(separator: " ") }
    person.name = (halves.reversed() + suffixes).joined(separator: " ")
    person.sortName = (halves + suffixes).joined(separator: ", ")
    person.remark = parts.compactMap(\.remark).last
    return person
  }
}
