import Basics
import BookFormats
import BookModel
import Library

/// One value of a record in eight bytes: which field it is of, and a hash of it. That is enough to
/// tell what a later file has changed, at a fraction of the room that the values would take.
struct ValueHash: Hashable {
  /// A field, or one key of a map.
  struct Slot: Hashable {
    fileprivate let bits: UInt64

    init(_ field: String, _ key: String = "") { bits = StableHash(field, key).mixed >> 40 }
    fileprivate init(bits: UInt64) { self.bits = bits }

    static let tags = Slot("tags")
    static let readings = Slot("readings")
    static let notes = Slot("notes")
    static let comments = Slot("comments")
  }

  /// 24 bits of slot and 39 of value. The lowest is left for `Baseline`.
  let bits: UInt64

  var slot: Slot { Slot(bits: bits >> 40) }

  init(bits: UInt64) { self.bits = bits & ~1 }

  init(_ slot: Slot, _ hash: StableHash) { self.init(bits: slot.bits << 40 | hash.mixed >> 24) }

  init(_ slot: Slot, text: String) { self.init(slot, StableHash(text.trimmed)) }
  init(tag: String) { self.init(.tags, text: Book.tagKey(tag)) }
  init(_ note: Note) { self.init(.notes, text: String(note.contentHash)) }

  init(_ reading: Book.Reading) {
    self.init(
      .readings, StableHash(reading.started?.iso8601 ?? "", reading.finished?.iso8601 ?? ""))
  }
}

/// Fields that follow a file together, or not at all.
struct FieldGroup: Sendable {
  private static let partners = ["title": "subtitle", "series": "seriesIndex"]

  /// Every editable field that is one value. Lists that grow, and maps, go item by item.
  static let all: [FieldGroup] = {
    let editable = Set(Book.editableFields.map(\.name)).subtracting(["tags", "readings"])
    return Book.declarations.compactMap { field in
      if case .map = field.form { return nil }
      guard editable.contains(field.name), !partners.values.contains(field.name) else { return nil }
      let partner = Book.declarations.filter { $0.name == partners[field.name] }
      return FieldGroup(name: field.name, slot: .init(field.name), fields: [field] + partner)
    }
  }()

  let name: String
  let slot: ValueHash.Slot
  let fields: [RecordField<Book>]

  /// Nil when the fields are empty. The book is `inout` only so that it is not copied.
  func hash(of book: inout Book) -> ValueHash? {
    // "Title: Subtitle" is the same, in one field or in two.
    if name == "title" { return book.title.isEmpty ? nil : ValueHash(slot, text: book.fullTitle) }
    var hash: StableHash?
    for index in fields.indices where !fields[index].isEmpty(&book) {
      let value = fields[index].encode(&book)
      var sum = hash ?? StableHash()
      sum.add(value.string?.trimmed ?? value.text)
      hash = sum
    }
    return hash.map { ValueHash(slot, $0) }
  }

  func copy(to book: inout Book, from other: Book) {
    for field in fields { field.json.copy(&book, other) }
  }
}

/// A map of a book whose keys follow a file one by one.
struct MapField: Sendable {
  static let all = [
    MapField(name: "identifiers", path: \.identifiers), MapField(name: "extra", path: \.extra),
  ]

  let name: String
  let path: FieldPath<Book, [String: String]>

  func hash(of value: String, under key: String) -> ValueHash {
    ValueHash(.init(name, key), text: value)
  }
}

extension ImportRecord {
  /// All that it says of its book.
  var valueHashes: [ValueHash] {
    var book = book
    var hashes = FieldGroup.all.compactMap { $0.hash(of: &book) }
    for map in MapField.all {
      for (key, value) in book[keyPath: map.path] { hashes.append(map.hash(of: value, under: key)) }
    }
    return hashes + book.tags.map(ValueHash.init(tag:)) + book.readings.map(ValueHash.init)
      + notes.flatMap(\.valueHashes)
  }
}

extension Note {
  var commentHash: ValueHash? {
    comment.map { ValueHash(.comments, StableHash(String(contentHash), $0)) }
  }

  var valueHashes: [ValueHash] { [ValueHash(self), commentHash].compactMap { $0 } }
}
