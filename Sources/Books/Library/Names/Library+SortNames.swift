import Basics
import BookModel

/// The family names that are known, where the guess would be wrong.
extension Library {
  /// The name of an author or contributor, taken apart by what is known of it.
  package func name(of spelling: String) throws -> PersonName {
    try Author(spelling, in: self).name
  }

  /// "Family, Given", if the library knows more than the spelling tells.
  package func sortName(of spelling: String) throws -> String? {
    let known = try facts(.sortName, key: PersonName(spelling).personKey).first?.text
    return known == Fact(toldBy: spelling)?.text ? nil : known
  }
}

/// One spelling of a name, with what is stored beside it.
struct Author {
  let personKey: Int
  let name: PersonName

  init(_ spelling: String, in library: Library) throws {
    let guess = PersonName(spelling)
    personKey = guess.personKey
    name =
      try library.facts(.sortName, key: personKey).first.map { PersonName(sortName: $0.text) }
      ?? guess
  }
}

extension Fact {
  /// Nil where the guess from the name in reading order is the same.
  init?(sortName: String, of spelling: String) {
    let name = PersonName(spelling)
    let guess = PersonName(
      [name.given, name.particle, name.family, name.suffix].joined(separator: " "))
    guard SortKey.author(PersonName(sortName: sortName)) != SortKey.author(guess) else {
      return nil
    }
    self.init(.sortName, key: name.personKey, value: Array(sortName.utf8))
  }

  /// What a name that is stored as "Vargas Luna, Ana" tells of its other spellings.
  init?(toldBy spelling: String) {
    guard spelling.utf8.contains(UInt8(ascii: ",")), case let name = PersonName(spelling),
      !name.given.isEmpty, spelling.utf8.starts(with: (name.particle.nonBlank ?? name.family).utf8)
    else { return nil }
    self.init(sortName: spelling, of: spelling)
  }
}

extension LibraryEditor {
  /// Takes what a file or a catalogue says of a name, unless something is known already.
  package func learn(sortName: String, of spelling: String) throws {
    try learn(sortName.nonBlank.flatMap { Fact(sortName: $0.singleSpaced, of: spelling) })
  }

  /// Call it before saving the book of these `authors`, whose citation key and place in lists follow
  /// from their names.
  package func learn(sortNames: [String: String], of authors: [String]) throws {
    for name in authors { try sortNames[name].map { try learn(sortName: $0, of: name) } }
  }

  func learn(_ fact: Fact?) throws {
    guard let fact, try library.facts(.sortName, key: fact.key).isEmpty else { return }
    try remember(fact)
  }

  /// The user's word, which replaces whatever was known.
  func set(sortName: String, of spelling: String) throws {
    let key = PersonName(spelling).personKey
    var fact = try library.facts(.sortName, key: key).first ?? Fact(.sortName, key: key)
    fact.value = Array(sortName.utf8)
    try remember(fact)
  }

  /// Moves each spelling of a name, and its books, to where the name now sorts.
  func refile(person key: Int) throws {
    linked = LinkedNames()
    for id in try db.ints("SELECT id FROM author WHERE person_key = \(key)") {
      try DerivedData.rebuildAuthor(id: id, rules: sortRules(), in: library)
      let books = try db.ints(
        """
        UPDATE book SET author_key = (SELECT coalesce(collated_key, sort_key) FROM author WHERE id = \(id))
        WHERE id IN (SELECT book_id FROM book_author WHERE author_id = \(id) AND position = 0)
        RETURNING id
        """)
      for id in books { transaction.touch(.books, id: id) }
    }
  }
}
