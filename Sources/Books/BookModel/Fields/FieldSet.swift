import JSON

/// Some of a record's fields: those that an edit changed, or those that something is derived from.
package struct FieldSet<Record: DeclaredRecord>: Sendable, Hashable {
  /// A bit for each field, in the order of their declarations. There is room for 63.
  package private(set) var bits = 0

  package static var all: FieldSet { FieldSet(bits: 1 << Record.declarations.count - 1) }

  private init(bits: Int) { self.bits = bits }

  package init() {}

  package init(where isIncluded: (RecordField<Record>) -> Bool) {
    for (index, field) in Record.declarations.enumerated() where isIncluded(field) {
      bits |= 1 << index
    }
  }

  /// The fields in which two versions of a record differ.
  package init(from old: Record, to new: Record) { self = Self.all.differing(from: old, to: new) }

  /// The fields that `record` leaves empty.
  package init(emptyIn record: inout Record) {
    let fields = Record.declarations
    for index in fields.indices where fields[index].isEmpty(&record) { bits |= 1 << index }
  }

  package var isEmpty: Bool { bits == 0 }

  package func overlaps(_ other: FieldSet) -> Bool { bits & other.bits != 0 }

  package func intersection(_ other: FieldSet) -> FieldSet { FieldSet(bits: bits & other.bits) }

  package func subtracting(_ other: FieldSet) -> FieldSet { FieldSet(bits: bits & ~other.bits) }

  /// Those of these fields in which two versions of a record differ.
  package func differing(from old: Record, to new: Record) -> FieldSet {
    var old = old
    var new = new
    var differing = self
    let fields = Record.declarations
    for index in fields.indices where bits & 1 << index != 0 && fields[index].isEqual(&old, &new) {
      differing.bits &= ~(1 << index)
    }
    return differing
  }

  /// In the order of their declarations.
  package var fields: [RecordField<Record>] { indices.map { Record.declarations[$0] } }

  package var indices: [Int] {
    var indices = [Int]()
    var rest = bits
    while rest != 0 {
      indices.append(rest.trailingZeroBitCount)
      rest &= rest - 1
    }
    return indices
  }

  /// These fields of `record`, as a JSON object.
  package func values(in record: Record) -> JSON {
    var record = record
    let fields = Record.declarations
    return .object(indices.map { JSON.Member(fields[$0].name, fields[$0].encode(&record)) })
  }

  /// Puts these fields in the form in which they are stored.
  package func normalize(in record: inout Record) {
    for index in indices { Record.declarations[index].normalize?(&record) }
  }

  package func copy(from source: Record, to record: inout Record) {
    var source = source
    for index in indices { Record.declarations[index].copy(&record, &source) }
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
}

extension Book: DeclaredRecord {}
extension Note: DeclaredRecord {}
