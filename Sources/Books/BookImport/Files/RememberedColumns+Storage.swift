import Basics
import BookFormats
import JSON
import Library

extension RememberedColumns: AuxiliaryRecord {
  package static let kind = AuxiliaryRow.Kind.columns
  /// All have one key, since a file is compared with each.
  static let key = StableHash("columns").value

  package init(_ row: AuxiliaryRow) {
    self.init((try? JSON(parsing: row.value)) ?? .null, id: row.id)
  }

  package var row: AuxiliaryRow {
    AuxiliaryRow(Self.kind, id: id, key: Self.key, value: json.bytes)
  }
}
