import Basics
import JSON

extension FieldType where Value == Int {
  static var id: Self {
    Self(
      schema: .id, encode: { .integer($0) },
      column: .init(read: { $0.int }, write: { .integer($0) }),
      form: { _ in .json }, isEmpty: { $0 == 0 })
  }

  static var revision: Self {
    var type = id
    type.schema = .integer(1...Int.largestInJSON)
    return type
  }
}

extension FieldType where Value == String {
  static var title: Self {
    Self(
      schema: .nonBlank, encode: { .string($0) },
      column: .init(read: { $0.string }, write: { .text($0) }),
      form: { .title($0) }, isEmpty: { $0.isEmpty }, normalize: { $0.nonBlank ?? "" },
      forEachText: { $1($0) }, stored: .storedText)
  }
}

extension FieldType where Value == String? {
  /// Trimmed.
  static var line: Self { text(Schema.string.nullable, form: { .text($0) }) { $0?.nonBlank } }

  /// Its white space is the writer's, and stays.
  static var prose: Self {
    text(Schema.string.nullable, form: { .text($0) }) {
      ($0?.cleaned).flatMap { $0.trimmed.isEmpty ? nil : $0 }
    }
  }

  static var language: Self {
    text(Schema.languageTag.nullable, form: { _ in .language }, normalize: nil)
  }
  static var citationKey: Self {
    text(Schema.citationKey.optional, form: { _ in .citationKey }, normalize: nil)
  }

  private static func text(
    _ schema: Schema<String?>,
    form: @escaping @Sendable (FieldPath<Root, String?>) -> FieldForm<Root>,
    normalize: (@Sendable (String?) -> String?)?
  ) -> Self {
    Self(
      schema: schema, encode: { JSON($0) }, column: .text, form: form, isEmpty: { $0 == nil },
      normalize: normalize, forEachText: { if let text = $0 { $1(text) } },
      stored: Schema.storedText.nullable)
  }
}

extension FieldType where Value == [String] {
  static var lines: Self {
    list(column: .json(.array(.storedText))) { $0.compactMap(\.nonBlank).uniqued { $0 } }
  }

  static var names: Self { list(column: .joined) { $0.compactMap(\.asName).uniqued { $0 } } }

  static var tags: Self {
    list(column: .joined) { $0.compactMap(\.asName).uniqued(by: Book.tagKey) }
  }

  private static func list(
    column: ColumnCodec<[String]>, normalize: @escaping @Sendable ([String]) -> [String]
  ) -> Self {
    Self(
      schema: .array(.string), encode: { JSON($0) }, column: column, form: { .list($0) },
      isEmpty: { $0.isEmpty },
      normalize: normalize, forEachText: { $0.forEach($1) }, stored: .array(.storedText))
  }
}

extension FieldType where Value == [String: String] {
  static var map: Self { map(column: .json(.storedMap)) }

  static var cslVariables: Self {
    var type = map
    type.forEachSearched = { map, visit in
      guard !map.isEmpty else { return }
      for key in [CSLKey.container, "event-title", "note"] { map[key].map(visit) }
    }
    return type
  }

  static var recordIDs: Self {
    let column = ColumnCodec<[String: String]>(
      read: { column in
        var pairs = try ColumnCodec.joined.read(column)[...]
        var map = [String: String]()
        while let source = pairs.popFirst() { map[source] = pairs.popFirst() }
        return map
      }, write: { ColumnCodec.joined.write($0.sorted(by: <).flatMap { [$0, $1] }) })
    return map(column: column)
  }

  private static func map(
    column: ColumnCodec<Value>
  ) -> Self {
    Self(
      schema: .textMap, encode: { $0.isEmpty ? .object([]) : Schema.textMap.encode($0) },
      column: column,
      form: { .map($0) }, isEmpty: { $0.isEmpty },
      normalize: { map in
        guard !map.isEmpty else { return map }
        let pairs = map.compactMap { key, value in key.nonBlank.map { ($0, value.cleaned) } }
        return Dictionary(pairs, uniquingKeysWith: max)
      },
      forEachText: { map, visit in
        for (key, value) in map {
          visit(key)
          visit(value)
        }
      }, forEachSearched: { map, visit in for (_, value) in map.sorted(by: <) { visit(value) } },
      stored: .storedMap)
  }
}

extension FieldType where Value == Int? {
  static var count: Self {
    Self(
      schema: Schema.count.nullable, encode: { JSON($0) },
      column: .init(read: { $0.int }, write: { $0.map(ColumnValue.integer) ?? .null }),
      form: { .count($0) },
      isEmpty: { $0 == nil })
  }
}

extension FieldType where Value == Int? {
  static var year: Self {
    let column = count.column
    return Self(
      schema: Schema.year.nullable, encode: { JSON($0) }, column: column, form: { _ in .json },
      isEmpty: { $0 == nil })
  }
}

extension FieldType where Value == Double? {
  static var number: Self { real(.number) { .number($0) } }
  static var rating: Self { real(.number(0...5)) { _ in .rating } }

  private static func real(
    _ schema: Schema<Double>,
    form: @escaping @Sendable (FieldPath<Root, Double?>) -> FieldForm<Root>
  ) -> Self {
    Self(
      schema: schema.nullable, encode: { JSON($0) },
      column: .init(read: { $0.double }, write: { $0.map(ColumnValue.real) ?? .null }),
      form: form,
      isEmpty: { $0 == nil })
  }
}

extension FieldType where Value == Bool {
  static var flag: Self {
    Self(
      schema: .boolean, encode: { .bool($0) },
      column: .init(read: { $0.int != 0 }, write: { .integer($0 ? 1 : 0) }),
      form: { .flag($0) }, isEmpty: { !$0 })
  }
}

extension FieldType where Value == Instant? {
  static var instant: Self {
    Self(
      schema: Schema.instant.optional, encode: { JSON($0?.iso8601) },
      column: .init(
        read: { Instant(unixSeconds: $0.int) },
        write: { $0.map { .integer($0.unixSeconds) } ?? .null }),
      form: { .instant($0) }, isEmpty: { $0 == nil })
  }
}

extension FieldType {
  /// A value that is stored as the same text that its JSON has.
  @inline(__always)
  static func spelled<Wrapped>(
    _ schema: Schema<Wrapped>,
    form: @escaping @Sendable (FieldPath<Root, Value>) -> FieldForm<Root>,
    read: @escaping @Sendable (String) -> Wrapped?, write: @escaping @Sendable (Wrapped) -> String
  ) -> Self where Value == Wrapped? {
    Self(
      schema: schema.nullable, encode: { JSON($0.map(write)) },
      column: .init(read: { read($0.string) }, write: { $0.map { .text(write($0)) } ?? .null }),
      form: form,
      isEmpty: { $0 == nil })
  }
}

extension FieldType where Value == ISBN? {
  static var isbn: Self {
    spelled(.isbn, form: { _ in .isbn }, read: { ISBN(stored: $0) }, write: { $0.digits })
  }
}

extension FieldType where Value == PartialDate? {
  static var date: Self {
    var type = spelled(
      .partialDate, form: { .date($0) }, read: { PartialDate(iso8601: $0) }, write: { $0.iso8601 })
    type.forEachSearched = { date, visit in if let date { visit(String(date.year)) } }
    return type
  }
}

extension FieldType where Value == Book.Status? {
  static var status: Self {
    spelled(
      .choice, form: { _ in .status }, read: { Book.Status(rawValue: $0) }, write: { $0.rawValue })
  }
}

extension FieldType where Value == UID? {
  /// The uid of something else, which may be absent.
  static var reference: Self {
    var type = uid
    type.schema = Schema.uid.nullable
    return type
  }

  static var uid: Self {
    Self(
      schema: Schema.uid.optional, encode: { JSON($0?.text) },
      column: .init(read: { UID(bytes: $0.bytes) }, write: { $0.map { .blob($0.bytes) } ?? .null }),
      form: { _ in .json },
      isEmpty: { $0 == nil })
  }
}

extension FieldType where Value == Note.Kind {
  static var noteKind: Self {
    Self(
      schema: .choice, encode: { .string($0.rawValue) },
      column: .init(
        read: { Note.Kind(rawValue: $0.string) ?? .note }, write: { .text($0.rawValue) }),
      form: { _ in .json }, isEmpty: { _ in false })
  }
}

extension FieldType where Value == [Book.Contributor] {
  static var contributors: Self {
    Self(
      schema: .array(.contributor), encode: { .array($0.map { Schema.contributor.encode($0) }) },
      column: .json(.array(.storedContributor)), form: { _ in .contributors },
      isEmpty: { $0.isEmpty },
      normalize: { people in
        people.compactMap { person in
          person.name.asName.map { Book.Contributor(name: $0, role: person.role?.nonBlank) }
        }.uniqued { $0 }
      },
      forEachText: { people, visit in
        for person in people {
          visit(person.name)
          visit(person.role ?? "")
        }
      }, forEachSearched: { people, visit in for person in people { visit(person.name) } },
      stored: .array(.storedContributor))
  }
}

extension FieldType where Value == [Book.Reading] {
  static var readings: Self {
    Self(
      schema: .array(.reading), encode: { .array($0.map { Schema.reading.encode($0) }) },
      column: .json(.array(.reading)), form: { _ in .readings }, isEmpty: { $0.isEmpty },
      forEachText: { readings, visit in
        for reading in readings {
          visit(reading.started?.iso8601 ?? "null")
          visit(reading.finished?.iso8601 ?? "null")
        }
      })
  }
}

extension FieldType {
  /// An object that is stored as its JSON.
  private static func object<Wrapped>(_ schema: Schema<Wrapped>) -> Self where Value == Wrapped? {
    Self(
      schema: schema.nullable, encode: { $0.map(schema.encode) ?? .null },
      column: .init(
        read: { try schema.decode(JSON(parsing: $0.string)) },
        write: { $0.map { .text(schema.encode($0).text) } ?? .null }), form: { _ in .json },
      isEmpty: { $0 == nil })
  }
}

extension FieldType where Value == Book.Progress? {
  static var progress: Self {
    var type = object(.progress)
    type.normalize = { $0?.page == nil && $0?.percent == nil && $0?.filePage == nil ? nil : $0 }
    return type
  }
}

extension FieldType where Value == Book.Loan? {
  static var loan: Self {
    var type = object(.loan)
    type.forEachText = { loan, visit in if let loan { visit(loan.to) } }
    return type
  }
}

extension String {
  fileprivate var asName: String? { nonBlank?.singleSpaced }
}

extension FieldType where Value == ItemType {
  static var itemType: Self {
    Self(
      schema: Schema<ItemType>.itemType, encode: { .string($0.rawValue) },
      column: .init(
        read: { ItemType(rawValue: $0.string) ?? .document },
        write: { $0 == .book ? .null : .text($0.rawValue) }),
      form: { _ in .json }, isEmpty: { $0 == .book })
  }
}

extension Schema where Value == ItemType {
  package static let itemType = choice.named(
    "ItemType", "An item type of the Citation Style Language."
  ).abridged
}
