import Basics
import BookModel

/// What stands between two commas in a list of people: a whole name, or half of an inverted one.
struct NamePart {
  /// How well two parts in a row read as "Family, Given".
  enum Pairing: Comparable { case impossible, unlikely, possible, likely, certain }

  private(set) var words: [String] = []
  /// The words, joined.
  private(set) var text = ""
  /// Such as "Jr." or "Inc.", when a comma came before it.
  private(set) var suffix: String?
  private(set) var roles: [String] = []
  private(set) var hasSharedRole = false
  /// What the part has in brackets that is no role.
  private(set) var remark: String?
  /// Whether something was taken off that has no place, such as a year of birth.
  private(set) var isAbridged = false
  private(set) var isOrganization = false
  private(set) var isKnownMononym = false

  init(_ text: String) {
    var text = text
    if let (before, inside) = text.anyBracketedEnding {
      text = before
      if !absorbRoleOrYears(inside) { remark = inside }
    }
    words = text.singleSpaced.pieces(between: " ")
    // "Translated by Tom Vale".
    if let by = words.prefix(2).firstIndex(where: { $0.lowercased() == "by" }),
      by < words.count - 1,
      by == 0 || absorbRoleOrYears(words[0])
    {
      words.removeFirst(by + 1)
    }
    if let length = [2, 1].first(where: {
      words.count > $0 && Self.saysOthers(words.suffix($0).joined())
    }) {
      words.removeLast(length)
      isAbridged = true
    }
    // A library's "Tom H. 1897-1966."
    if let last = words.last, Self.isLifeSpan(last),
      let end = words.dropLast().lastIndex(where: { !Self.dateWords.contains($0) })
    {
      words.removeSubrange((end + 1)...)
      isAbridged = true
    }
    self.text = words.joined(separator: " ")
    isKnownMononym = words.count == 1 && Self.mononyms.contains(self.text.keyword)
    // One word, or a word after an initial, may be a family name such as Press.
    isOrganization =
      words.count > 1 && (!words.contains(where: Self.isInitial) || text.has("&"))
      && Self.namesOrganization(self.text)
  }

  /// The parts of `text`, in which a suffix, a role or years after a comma stay with their owner.
  static func all(in text: String) -> [NamePart] {
    var parts: [NamePart] = []
    for piece in text.piecesOutsideBrackets(around: [",", "，"]) {
      let part = NamePart(piece)
      // In "Vale, M.D." the letters are all that there is of a given name.
      let isGivenName = parts.count == 1 && parts[0].words.count == 1 && piece.keyword == "md"
      // In "Stone, Janet, RD" the name is whole before them.
      if parts.count == 2, parts[0].words.count == 1, parts[1].suffix == nil,
        PersonName.isCredential(piece)
      {
        parts[1].suffix = piece
      } else if parts.isEmpty || isGivenName || !parts[parts.count - 1].absorb(part) {
        parts.append(part)
      }
    }
    return parts
  }

  /// As it was written, less its role.
  var name: String { text + (suffix.map { ", " + $0 } ?? "") + (remark.map { " (\($0))" } ?? "") }

  var isFullName: Bool { words.count > 1 && !isOrganization }

  func pairing(withGiven given: NamePart) -> Pairing {
    guard let first = words.first, let last = given.words.last, roles.isEmpty, !isAbridged,
      !isOrganization, !given.isOrganization
    else { return .impossible }
    // "T. R. Vale, Ana Ruiz" and "Vale TR, Ruiz A".
    if words.count > 1, given.words.count > 1, words.contains(where: Self.isInitial) {
      return .impossible
    }
    if Self.isInitial(last) || given.words.count > 1 && Self.particles.contains(last) {
      return .certain
    }
    if words.count > 1, Self.particles.contains(first.keyword) { return .likely }
    if isKnownMononym && (given.isKnownMononym || given.words.count > 1)
      || given.isKnownMononym && words.count > 1
      || isWholeEastAsianName && given.isWholeEastAsianName
    {
      return .unlikely
    }
    if words.count == 1, given.words.count == 1 { return .certain }
    return words.count == 1 || given.words.count == 1 ? .likely : .possible
  }

  /// For the first of `Ana and Tom Vale`.
  mutating func takeFamilyName(of other: NamePart) {
    words += other.words.suffix(1)
    text = words.joined(separator: " ")
  }

  static func isSuffix(_ word: String) -> Bool {
    guard word.utf8.count <= 7, case let keyword = word.keyword else { return false }
    // "J.R." is a pair of initials.
    if keyword == "jr" || keyword == "sr" { return word.trimming(".").utf8.count == 2 }
    return suffixes.contains(keyword)
  }

  static func namesOrganization(_ text: String) -> Bool {
    PersonName(text).isOrganization
      || text.pieces(between: " ").contains { organizationWords.contains($0.keyword) }
  }

  private mutating func absorb(_ next: NamePart) -> Bool {
    let isWhole = suffix != nil || isFullName && !Self.particles.contains(words[0].keyword)
    if next.words.count == 1 && Self.isSuffix(next.text)
      || isWhole && !next.words.isEmpty && next.words.allSatisfy(PersonName.isCredential)
    {
      suffix = suffix.map { $0 + ", " + next.text } ?? next.text
      isOrganization = isOrganization || Self.companySuffixes.contains(next.text.keyword)
    } else {
      // "Ed" and "TR" are given names, but "ed." is not.
      let mayBeName = next.text.utf8.count <= 5 && next.text.first?.isUppercase == true
      guard !mayBeName || next.text == "Hrsg." || next.text == "Eds.", absorbRoleOrYears(next.text)
      else { return false }
    }
    roles += next.roles
    hasSharedRole = hasSharedRole || next.hasSharedRole
    isAbridged = isAbridged || next.isAbridged || next.remark != nil
    return true
  }

  private mutating func absorbRoleOrYears(_ text: String) -> Bool {
    if let named = Roles.named(text) {
      roles += named
      hasSharedRole = Roles.isPlural(text)
      return true
    }
    let digits = text.utf8.count(where: \.isDigit)
    guard digits >= 4 && digits * 2 >= text.keyword.utf8.count || Self.saysOthers(text) else {
      return false
    }
    isAbridged = true
    return true
  }

  /// Three characters with no space are a family name and a given name.
  private var isWholeEastAsianName: Bool {
    words.count == 1 && text.unicodeScalars.count >= 3
      && text.unicodeScalars.allSatisfy { (0x3040...0xD7A3).contains($0.value) }
  }

  static func saysOthers(_ text: String) -> Bool {
    text.utf8.count <= 16 && (others.contains(text.keyword) || text == "u.a.")
  }

  private static let others = "etal etalii andothers yotros etautres ealtri идр ほか 他 等 외".keywordSet
  private static let dateWords: Set = ["b.", "d.", "c.", "ca.", "fl.", "approximately", "active"]

  /// `1897-1966.`, `1950-` or `1564?-1616`.
  private static func isLifeSpan(_ word: String) -> Bool {
    word.utf8.count(where: \.isDigit) >= 4 && word.contains { "-–".contains($0) }
      && word.keyword.allSatisfy { $0.isNumber || $0 == "–" }
  }

  /// `K`, `K.`, `J.R.R.` or `J.-P.`
  private static func isInitial(_ word: String) -> Bool {
    guard word.utf8.count <= 2 || word.has("."), word.first?.isUppercase == true else {
      return false
    }
    return word.pieces(between: ".-").allSatisfy { $0.count == 1 } || word == word.uppercased()
  }

  private static let companySuffixes = "inc ltd llc gmbh plc".keywordSet
  private static let suffixes = companySuffixes.union(
    "jr jnr sr snr ii iii iv phd md esq".keywordSet)
  private static let particles = "da de del della den der di dos du la le st van von zu".keywordSet

  /// Words, besides `PersonName`'s, which show that "and" is inside a name and not between two
  /// names.
  private static let organizationWords = """
    administration associates books brothers daughters friends international magazine national
    partners publications publishers school service services sons studio studios trust united verlag
    """.keywordSet

  /// People with a single name. Nothing in the spelling tells "Homer, Tom Vale" from "King, Martin
  /// Luther".
  private static let mononyms = """
    aeschylus aesop anonymous apuleius aristophanes aristotle avi banksy boethius catullus cicero
    clamp colette confucius epictetus epicurus erasmus euclid euripides hafez hergé herodotus hesiod
    hippocrates homer homère homero horace josephus juvenal kalidasa laozi livy lucretius maimonides
    mencius michelangelo moebius molière multatuli novalis osho ouida ovid petrarch petronius peyo
    pindar plato platon plautus plotinus plutarch quino rumi saki sappho seneca sjón socrates
    sophocles stendhal suetonius tacitus thucydides trevanian valmiki vergil virgil vitruvius
    voltaire vyasa xenophon zhuangzi
    """.keywordSet
}
