import Basics
import BookModel

/// A name as a bibliography needs it.
struct CitedName: Equatable {
  enum Particle: Equatable {
    /// Left out where only the family name is printed, as the "van" of Beethoven.
    case dropping
    /// As the "van" of van Gogh.
    case nonDropping
    /// The library does not know which.
    case unknown
  }

  /// Ends a list of which only the first names are given.
  static let others = CitedName(whole: "others")

  var given = ""
  var particles: [(text: String, kind: Particle)] = []
  /// All of a name that must not be turned round: an organisation's, or a single name.
  var family: String
  var suffix = ""
  /// Whether the file says where the family name starts, and does not merely leave that to a rule.
  var isDivided = true

  init(whole: String) { family = whole }

  init(
    family: String, given: String, particle: String = "", kind: Particle = .unknown,
    suffix: String = ""
  ) {
    self.family = family
    self.given = given
    self.suffix = suffix
    if !particle.isEmpty { particles = [(particle, kind)] }
  }

  /// As the library knows it. In Chinese, Japanese and Korean the family name comes first already.
  init(_ name: String, as person: PersonName) {
    guard !person.given.isEmpty, !name.unicodeScalars.contains(where: \.isEastAsian) else {
      self.init(whole: name)
      return
    }
    self.init(
      family: person.family, given: person.given, particle: person.particle, suffix: person.suffix)
  }

  var isWhole: Bool { given.isEmpty && particles.isEmpty && suffix.isEmpty }

  /// With its particles. One such as "d'" or "al-" is joined to what follows.
  var fullFamily: String {
    (particles.map(\.text) + [family]).reduce("") {
      $0 + ($0.last.map("'’-".contains) ?? true ? "" : " ") + $1
    }
  }

  /// As a book's `authors` has it.
  var spelling: String {
    let parts = [given, fullFamily, suffix].filter { !$0.isEmpty }
    return (isEastAsian ? family + given : parts.joined(separator: " ")).cleaned.singleSpaced
  }

  /// "Family, Given, Jr."
  var familyFirst: String {
    [fullFamily, given, suffix].filter { !$0.isEmpty }.joined(separator: ", ")
  }

  var sortName: String? {
    isDivided && !family.isEmpty && !family.has(",") && !isEastAsian ? familyFirst : nil
  }

  private var isEastAsian: Bool { (family + given).unicodeScalars.allSatisfy(\.isEastAsian) }

  static func == (left: CitedName, right: CitedName) -> Bool { left.spelling == right.spelling }
}

extension Unicode.Scalar {
  var isEastAsian: Bool { (0x2E80...0xD7FF).contains(value) }
}

extension Book {
  func contributors(as role: String) -> [String] {
    contributors.filter { $0.role?.lowercased() == role }.map(\.name)
  }
}
