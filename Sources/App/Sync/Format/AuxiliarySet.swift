import Basics
import Foundation
import JSON
import Library

/// The auxiliary records in one file: a book's baselines and marks, or what is known of one name.
struct AuxiliarySet: Equatable {
  struct Entry: Hashable {
    let kind: AuxiliaryRow.Kind
    let key: Int
    let value: [UInt8]

    /// Two entries with the same slot are versions of one record. A baseline and an imported file begin with
    /// the id of that file.
    fileprivate var slot: Entry {
      let length = kind.isText ? 0 : kind == .baseline || kind == .importedFile ? 4 : value.count
      return Entry(kind: kind, key: key, value: Array(value.prefix(length)))
    }

    /// "KEY" or "KEY:VALUE", in hex and base64.
    fileprivate var text: String {
      key.hexDigits + (value.isEmpty ? "" : ":" + Data(value).base64EncodedString())
    }
  }

  var entries: Set<Entry> = []

  init() {}

  init(_ rows: [AuxiliaryRow]) { entries = Set(rows.map(\.entry)) }

  /// The names of the members that cannot be read are added to `unreadable`.
  init(_ file: RecordFile, named name: RecordName, unreadable: inout [String: String]) {
    for kind in AuxiliaryRow.Kind.allCases where kind.home == name.kind {
      guard let json = file.members[kind.member], !json.isNull else { continue }
      let ownKey = Int(hexDigits: name.key)
      let read = (kind.isText ? [json] : json.array ?? [.null]).map { item -> Entry? in
        guard let text = item.string?.nonBlank, text.utf8.count <= Limits.syncedFile / 2 else {
          return nil
        }
        if kind.isText { return ownKey.map { Entry(kind: kind, key: $0, value: Array(text.utf8)) } }
        guard let key = Int(hexDigits: String(text.prefix(16))), key == ownKey ?? key,
          let value = Data(base64Encoded: String(text.dropFirst(17)))
        else { return nil }
        return Entry(kind: kind, key: key, value: Array(value))
      }
      if read.contains(nil) {
        unreadable[kind.member] = "'\(kind.member)' is not in a form that this version knows."
      } else {
        entries.formUnion(read.compactMap(\.self))
      }
    }
  }

  var members: Members {
    Dictionary(
      uniqueKeysWithValues: Dictionary(grouping: entries, by: \.kind).map { kind, entries in
        let value =
          kind.isText
          ? JSON(entries.map { String(utf8: $0.value) }.min()) : JSON(entries.map(\.text).sorted())
        return (kind.member, value)
      })
  }

  /// With `other`'s entries in place of its own, in the members that pass `isTaken`.
  func taking(from other: AuxiliarySet, where isTaken: (_ member: String) -> Bool) -> AuxiliarySet {
    var result = self
    result.entries =
      entries.filter { !isTaken($0.kind.member) }.union(
        other.entries.filter { isTaken($0.kind.member) })
    return result
  }

  /// Theirs, with what we have added and without what we have removed.
  func merging(
    _ theirs: AuxiliarySet, since base: AuxiliarySet, prefersOurs: (AuxiliaryRow.Kind) -> Bool
  ) -> AuxiliarySet {
    var result = theirs
    result.entries.subtract(base.entries.subtracting(entries))
    let rivals = Dictionary(
      grouping: theirs.entries.subtracting(base.entries).subtracting(entries), by: \.slot)
    for entry in entries.subtracting(base.entries) {
      let others = rivals[entry.slot] ?? []
      guard others.isEmpty || prefersOurs(entry.kind) else { continue }
      result.entries.subtract(others)
      result.entries.insert(entry)
    }
    return result
  }

  func text(of kind: AuxiliaryRow.Kind) -> String? {
    entries.first { $0.kind == kind }.map { String(utf8: $0.value) }
  }
}

extension AuxiliaryRow {
  var entry: AuxiliarySet.Entry { AuxiliarySet.Entry(kind: kind, key: key, value: value) }
}

extension AuxiliaryRow.Kind {
  /// The kind of file that holds it. Nil for one that means something only in its own database.
  var home: RecordName.Kind? {
    switch self {
    case .baseline, .contentMark, .distinctMark, .mergeAlias: .books
    case .sortName, .rename: .names
    case .importedFile, .columns: .imports
    case .format1: nil
    }
  }

  /// Its name in that file.
  var member: String {
    switch self {
    case .baseline: "baselines"
    case .contentMark: "contents"
    case .distinctMark: "distinct"
    case .mergeAlias: "mergedFrom"
    case .sortName: "sortName"
    case .rename: "renamedTo"
    case .importedFile: "outlines"
    case .columns: "columns"
    case .format1: ""
    }
  }

  fileprivate var isText: Bool { home == .names }
}

extension Library {
  /// The rows that belong in a record's file.
  func auxiliaryRows(in name: RecordName) throws -> [AuxiliaryRow] {
    try
      (name.uid.map(auxiliaryRows(of:)) ?? Int(hexDigits: name.key).map(auxiliaryRows(key:)) ?? [])
      .filter { $0.kind.home == name.kind }
  }
}
