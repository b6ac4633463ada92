/// What a tag, an author or a series is called now, so that an import uses the new name.
struct Rename {
  var id = 0
  /// Shared by every spelling of the old name.
  let oldKey: Int
  var newName: String
}

extension Rename: AuxiliaryRecord {
  static let kind = AuxiliaryRow.Kind.rename

  init(_ row: AuxiliaryRow) { self.init(id: row.id, oldKey: row.key, newName: row.text) }

  var row: AuxiliaryRow { AuxiliaryRow(Self.kind, id: id, key: oldKey, value: Array(newName.utf8)) }
}
