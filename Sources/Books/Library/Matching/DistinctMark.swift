import Basics

/// The user's word that a book is none of the others that have a mark of this group.
struct DistinctMark {
  let group: Int
  let book: UID?
}

extension DistinctMark: AuxiliaryRecord {
  static let kind = AuxiliaryRow.Kind.distinctMark

  init(_ row: AuxiliaryRow) { self.init(group: row.key, book: row.book) }

  var row: AuxiliaryRow { AuxiliaryRow(Self.kind, key: group, book: book) }
}
