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
    let known = try all(SortName.self, key: PersonName(spelling).personKey).first?.text
    return known == SortName(impliedBy: spelling)?.text ? nil : known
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
      try library.all(SortName.self, key: personKey).first.map { PersonName(sortName: $0.text) }
      ?? guess
  }
}

extension LibraryEditor {
  /// Takes what a file or a catalogue says of a name, unless something is known already.
  package func insert(sortName: String, of spelling: String) throws {
    try insertIfUnknown(sortName.nonBlank.flatMap { SortName($0.singleSpaced, of: spelling) })
  }

  /// Call it before saving the book of these `authors`, whose citation key and place in lists follow
  /// from their names.
  package func insert(sortNames: [String: String], of authors: [String]) throws {
    for name in authors { try sortNames[name].map { try insert(sortName: $0, of: name) } }
  }

  func insertIfUnknown(_ name: SortName?) throws {
    guard let name, try library.all(SortName.self, key: name.personKey).isEmpty else { return }
    try insert(name)
  }

  /// Stores the sort name that the user gave, which replaces whatever was known.
  func set(sortName: String, of spelling: String) throws {
    let key = PersonName(spelling).personKey
    let id = try library.all(SortName.self, key: key).first?.id ?? 0
    try insert(SortName(id: id, personKey: key, text: sortName))
  }

  /// Moves each spelling of a name, and its books, to where the name now sorts.
  func refile(person key: Int) throws {
    names = NameCache()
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
