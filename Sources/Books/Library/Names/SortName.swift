import Basics
import BookModel

/// How a person is filed, where the guess from the spelling would be wrong.
struct SortName {
  var id = 0
  /// Shared by every spelling of the name.
  let personKey: Int
  /// "Family, Given".
  var text: String
}

extension SortName: AuxiliaryRecord {
  static let kind = AuxiliaryRow.Kind.sortName

  init(_ row: AuxiliaryRow) { self.init(id: row.id, personKey: row.key, text: row.text) }

  var row: AuxiliaryRow { AuxiliaryRow(Self.kind, id: id, key: personKey, value: Array(text.utf8)) }
}

extension SortName {
  /// Nil if the guess from the name in reading order sorts the same as `text`.
  init?(_ text: String, of spelling: String) {
    let name = PersonName(spelling)
    let guess = PersonName(
      [name.given, name.particle, name.family, name.suffix].joined(separator: " "))
    guard SortKey.author(PersonName(sortName: text)) != SortKey.author(guess) else { return nil }
    self.init(personKey: name.personKey, text: text)
  }

  /// What a name that is stored as "Vargas Luna, Ana" tells of its other spellings.
  init?(impliedBy spelling: String) {
    guard spelling.utf8.contains(UInt8(ascii: ",")), case let name = PersonName(spelling),
      !name.given.isEmpty, spelling.utf8.starts(with: (name.particle.nonBlank ?? name.family).utf8)
    else { return nil }
    self.init(spelling, of: spelling)
  }
}
