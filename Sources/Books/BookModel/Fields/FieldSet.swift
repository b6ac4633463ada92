import JSON

/// Some of a record's fields: those that an edit changed, or those that something is derived from.
package struct FieldSet<Record: DeclaredRecord>: Sendable, Hashable {
  /// A bit for each field, in the order of their declarations. There is room for 63.
  package private(set) var bits = 0

  package static var all: FieldSet { FieldSet(bits: 1 << Record.declarations.count - 1) }

  private init(bits: Int) { self.bits = bits }

  package init() {}

  package init(where isIncluded: (RecordField<Record>) -> Bool) {
    let fields = Record.declarations
    for index in fields.indices where isIncluded(fields[index]) { bits |= 1 << index }
  }

  /// The fields that an object has a member for, even a null one.
  package init(namedIn object: JSON, where isIncluded: (String) -> Bool = { _ in true }) {
    let members = object.members ?? []
    // An export has its members in the order of the declarations.
    var next = 0
    for member in members where isIncluded(member.key) {
      let fields = Record.declarations
      guard
        let index = fields[next...].firstIndex(where: { $0.name == member.key })
          ?? fields.firstIndex(where: { $0.name == member.key })
      else { continue }
      bits |= 1 << index
      next = index + 1
    }
  }

  /// The fields in which two versions of a record differ.
  package init(from old: Record, to new: Record) {
    var old = old
    var new = new
    self = Self.all.differing(from: &old, to: &new)
  }

  /// The fields that `record` leaves empty.
  package init(emptyIn record: inout Record) {
    Self.all.forEachField { field, bit in if field.isEmpty(&record) { bits |= bit } }
  }

  package var isEmpty: Bool { bits == 0 }

  package func contains(_ field: RecordField<Record>) -> Bool {
    var isFound = false
    forEachField { member, _ in if member === field { isFound = true } }
    return isFound
  }

  package func overlaps(_ other: FieldSet) -> Bool { bits & other.bits != 0 }

  package func intersection(_ other: FieldSet) -> FieldSet { FieldSet(bits: bits & other.bits) }

  package func union(_ other: FieldSet) -> FieldSet { FieldSet(bits: bits | other.bits) }

  package func subtracting(_ other: FieldSet) -> FieldSet { FieldSet(bits: bits & ~other.bits) }

  /// Those of these fields in which two versions of a record differ. Here and below, a record that is only
  /// read is `inout` so that it is not copied.
  package func differing(from old: inout Record, to new: inout Record) -> FieldSet {
    var differing = FieldSet()
    forEachField { field, bit in if !field.isEqual(&old, &new) { differing.bits |= bit } }
    return differing
  }

  /// These fields of `record`, as a JSON object.
  package func values(in record: inout Record) -> JSON {
    var members: [JSON.Member] = []
    forEachField { field, _ in members.append(JSON.Member(field.name, field.encode(&record))) }
    return .object(members)
  }

  /// Puts these fields in the form in which they are stored.
  package func normalize(in record: inout Record) {
    forEachField { field, _ in field.normalize?(&record) }
  }

  package func copy(from source: inout Record, to record: inout Record) {
    forEachField { field, _ in field.copy(&record, &source) }
  }

  /// In the order of their declarations.
  package var fields: [RecordField<Record>] {
    var fields: [RecordField<Record>] = []
    forEachField { field, _ in fields.append(field) }
    return fields
  }

  private func forEachField(_ body: (RecordField<Record>, _ bit: Int) -> Void) {
    let fields = Record.declarations
    var rest = bits
    while rest != 0 {
      body(fields[rest.trailingZeroBitCount], rest & -rest)
      rest &= rest - 1
    }
  }
}

extension FieldSet: ExpressibleByArrayLiteral {
  package init(arrayLiteral paths: PartialKeyPath<Record>...) {
    self.init(where: { paths.contains($0.path as PartialKeyPath<Record>) })
  }
}

/// A book or a note, whose fields are declared in a list.
package protocol DeclaredRecord: Sendable {
  static var declarations: [RecordField<Self>] { get }
  /// Sets its values' hashes apart from those of other records in one `MergeBase`.
  var mergeScope: String { get }
}

extension Book: DeclaredRecord {
  package var mergeScope: String { "" }
}

extension Note: DeclaredRecord {
  package var mergeScope: String { uid?.text ?? "" }
}
