import Basics
import BookFormats
import BookModel
import Library

/// A file that has been imported, as its last version was. Its records' baselines name it.
package struct ImportedFile {
  var rowID = 0
  /// A hash of its format.
  let key: Int
  let id: UInt32
  var outline: FileOutline

  static func key(of format: ImportFormat) -> Int { StableHash("file", format.rawValue).value }

  /// Almanac 1.1 knew only each record's kind of file, so all the records of one kind count as one file.
  package static func addForFormat2Baselines(in library: Library) throws {
    func kind(of format: ImportFormat) -> UInt32 {
      UInt32(truncatingIfNeeded: StableHash(format.rawValue).value)
    }
    var files: [UInt32: (format: ImportFormat, outline: FileOutline)] = [:]
    for stored in try library.all(StoredBaseline.self) {
      let baseline = stored.baseline
      // A table of the user's own had a hash of its columns.
      var file =
        files.removeValue(forKey: baseline.file) ?? (
          ImportFormat.allCases.first { kind(of: $0) == baseline.file } ?? .csv, FileOutline()
        )
      let slot: ValueHash.Slot? =
        file.format.holdsHighlights ? .notes : file.format.isBibliography ? .citationKey : nil
      let named = baseline.hashes.filter { $0.slot == slot }.map(FileOutline.Key.init)
      file.outline.add(named.isEmpty ? [FileOutline.Key(stored.key)] : named)
      files[baseline.file] = file
    }
    for (id, file) in files.sorted(by: { $0.key < $1.key }) where file.format != .documents {
      try library.insertUnrecorded(
        ImportedFile(key: key(of: file.format), id: id, outline: file.outline))
    }
  }
}

extension ImportedFile: AuxiliaryRecord {
  package static let kind = AuxiliaryRow.Kind.importedFile

  package init(_ row: AuxiliaryRow) {
    var rest = row.value[...]
    self.init(rowID: row.id, key: row.key, id: rest.popInteger(), outline: FileOutline(bytes: rest))
  }

  package var row: AuxiliaryRow {
    var bytes: [UInt8] = []
    bytes.append(integer: id)
    return AuxiliaryRow(Self.kind, id: rowID, key: key, value: bytes + outline.bytes)
  }
}
