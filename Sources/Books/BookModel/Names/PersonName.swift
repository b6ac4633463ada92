import Basics

/// An author's name taken apart, for sorting and citing.
///
/// A guess from the spelling alone, unless it is written as "García Márquez, Gabriel".
/// `Library.name(of:)` gives what is known.
package struct PersonName: Sendable, Equatable {
  package var given = ""
  /// Lower-case words before the family name, such as "van". Sorting passes over them.
  package var particle = ""
  /// The whole name, for an organisation or a person with one name.
  package var family: String
  package var suffix = ""
  package var isOrganization = false

  private static let particles: Set = [
    "af", "al", "ben", "bin", "da", "das", "de", "del", "della", "den", "der", "des", "di", "do",
    "dos", "du", "el", "ibn", "la", "las", "le", "los", "st", "ten", "ter", "van", "von", "zu",
  ]
  private static let suffixes: Set = ["jr", "sr", "ii", "iii", "iv", "phd", "md"]
  private static let credentials = """
    phd md dphil edd psyd scd dsc thd dmin jd llm mba mph msw lcsw lmft lpc ma ms msc med mfa mdiv ba bs bsc rd rdn ldn cdn cns \
    cde rn np dnp dds dmd dvm do nd dc dpt pharmd cpa cfa cfp pmp pe cscs facp facs faap frcp frcs frs obe cbe mbe sj op osb qc kc
    """.keywordSet

  /// A degree or an honour, such as `PhD` or `R.D.`, which "Ma" and "Do" are not.
  package static func isCredential(_ word: String) -> Bool {
    word.utf8.count <= 9 && word.utf8.count(where: \.isUppercaseLetter) > 1
      && credentials.contains(word.keyword)
  }
  private static let organizationWords: Set = [
    "&", "academy", "agency", "and", "association", "board", "bureau", "center", "centre", "co",
    "college", "commission", "committee", "community", "company", "consortium", "contributors",
    "corporation", "council", "department", "editors", "for", "foundation", "gmbh", "group", "inc",
    "institute", "laboratory", "library", "llc", "ltd", "media", "ministry", "museum", "nations",
    "office", "organisation", "organization", "press", "project", "publishing", "society", "staff",
    "team", "university",
  ]
  /// The words for organisations that are also family names.
  private static let familyNames: Set = ["board", "bureau", "council", "nations", "press", "staff"]

  package init(_ name: String) {
    // On bytes: splitting by `Character` was a twentieth of an import.
    func words(_ part: ArraySlice<UInt8>) -> [String] {
      part.split(separator: 0x20).map { String(decoding: $0, as: UTF8.self) }
    }
    func key(_ word: String) -> String {
      word.utf8.contains(UInt8(ascii: ".")) ? word.folded.filter { $0 != "." } : word.folded
    }
    family = name.singleSpaced
    var parts = Array(family.utf8).split(separator: UInt8(ascii: ",")).map(words).filter {
      !$0.isEmpty
    }
    let marks = parts.joined().filter { Self.organizationWords.contains(key($0)) }
    isOrganization = !marks.isEmpty
    if let mark = marks.first, marks.count == 1, Self.familyNames.contains(key(mark)) {
      // "Press, Frank" and "William H. Press" are people, and "Beacon Press" is not.
      let isAfterInitial = parts[0].last == mark && parts[0].dropLast().last?.isInitial == true
      isOrganization = parts.count > 1 ? parts[0] != [mark] : !isAfterInitial
    }
    guard !isOrganization, !parts.isEmpty else { return }

    // After a whole name these are letters of its owner's, and after a family name they are initials.
    var letters: [String] = []
    while parts.count > 2
      || parts.count == 2 && parts[0].count > 1 && !Self.particles.contains(key(parts[0][0])),
      let last = parts.last, last.allSatisfy(Self.isCredential)
    {
      letters = parts.removeLast() + letters
    }
    defer {
      if !letters.isEmpty {
        suffix = ([suffix] + letters).filter { !$0.isEmpty }.joined(separator: ", ")
      }
    }
    if let last = parts.last, last.count + parts.count > 3, last.suffix(2).map(key) == ["et", "al"]
    {
      letters.append(last.suffix(2).joined(separator: " "))
      parts[parts.count - 1].removeLast(2)
      parts.removeAll(where: \.isEmpty)
    }
    for index in parts.indices.reversed() where index > 0 || parts[index].count > 2 {
      guard let last = parts[index].last, Self.suffixes.contains(key(last)) else { continue }
      suffix = parts[index].removeLast()
      if parts[index].isEmpty { parts.remove(at: index) }
      break
    }
    var familyWords = parts[0][...]
    if parts.count > 1 {
      given = parts.dropFirst().joined().joined(separator: " ")
    } else {
      // "Van Morrison" and "Al Gore" show that a capitalised first word is a given name.
      var start = familyWords.count - 1
      while start > 0, case let word = familyWords[start - 1], Self.particles.contains(key(word)),
        start > 1 || word.first?.isLowercase == true, word != "Ben"
      {
        start -= 1
      }
      given = familyWords[..<start].joined(separator: " ")
      familyWords = familyWords[start...]
    }
    let particleWords = familyWords.dropLast().prefix(while: Self.particles.contains)
    particle = particleWords.joined(separator: " ")
    family = familyWords.dropFirst(particleWords.count).joined(separator: " ")
  }

  /// What is before the comma is the family name. With no comma, all of it is.
  package init(sortName: String) {
    self.init(sortName)
    guard !sortName.utf8.contains(UInt8(ascii: ",")) else { return }
    given = ""
    particle = ""
    family = sortName.singleSpaced
    suffix = ""
  }

  /// The given names, with initials that run together ("TR") taken apart.
  var spacedGiven: String {
    let isAllCapitals = !family.utf8.contains(where: \.isLowercaseLetter)
    let words = given.utf8.split(separator: 0x20).map { word in
      let areInitials = word.count <= 3 && word.allSatisfy(\.isUppercaseLetter) && !isAllCapitals
      return String(
        decoding: areInitials ? word.flatMap { [$0, 0x20] } : Array(word), as: UTF8.self)
    }
    return words.joined(separator: " ")
  }

  var givenWords: Words { Words(of: spacedGiven + " " + particle) }

  /// Shared by every spelling of the name, whichever part is taken for the family's.
  package var personKey: Int {
    let words = [givenWords.spelled, Words(of: family).spelled, Words(of: suffix).spelled]
    var hash = StableHash("person")
    for byte in words.filter({ !$0.isEmpty }).joined(separator: [0x20]) { hash.add(byte: byte) }
    if words.allSatisfy(\.isEmpty) { hash.add(family) }
    return hash.value
  }
}

extension String {
  fileprivate var isInitial: Bool {
    count == 2 && first?.isUppercase == true && last == "."
  }
}
