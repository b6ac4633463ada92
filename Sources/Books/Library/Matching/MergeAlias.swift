import Basics

/// Leads from the uid of a book that was merged to the book that it has become part of.
struct MergeAlias {
  let formerKey: Int
  let book: UID?

  static func key(of former: UID) -> Int { StableHash(former.text).value }
}

extension MergeAlias: AuxiliaryRecord {
  static let kind = AuxiliaryRow.Kind.mergeAlias

  init(_ row: AuxiliaryRow) { self.init(formerKey: row.key, book: row.book) }

  var row: AuxiliaryRow { AuxiliaryRow(Self.kind, key: formerKey, book: book) }
}
