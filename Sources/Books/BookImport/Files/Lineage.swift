import Basics
import BookFormats
import BookModel
import Library

/// The imported files that a file is a later version of. Only their records may be its own.
struct Lineage {
  /// The one that this file takes the place of comes first.
  private var earlier: [ImportedFile] = []
  private var current: ImportedFile
  private let format: ImportFormat

  /// What this file's baselines are saved under.
  var id: UInt32 { current.id }
  var hasEarlierVersion: Bool { !earlier.isEmpty }

  /// Reads the file through if there is any to compare it with. With `ignoringAge`, an older version
  /// counts as a later one.
  init(
    of file: ImportFile, ignoringAge: Bool, in library: Library, now: Instant, activity: Activity
  ) throws {
    format = file.reader.format
    let key = ImportedFile.key(of: format)
    let newID = StableHash("file", String(try library.lastAuxiliaryID()), String(now.unixSeconds))
      .mixed
    current = ImportedFile(
      key: key, id: UInt32(truncatingIfNeeded: newID), outline: file.blankOutline)
    let known = try library.all(ImportedFile.self, key: key)
    guard !known.isEmpty else { return }

    let wanted = Set(known.flatMap { $0.outline.sample.flatMap { [$0.main, $0.other] } })
    var held = Set<UInt32>()
    var outline = file.blankOutline
    try ReadAhead<ImportRecord>.run { emit in
      try file.reader.forEachRecord {
        try emit($0, $0.notes.reduce($0.book.textSize.total) { $0 + $1.textSize.total })
      }
    } using: { [format] record in
      try activity.checkCancellation()
      guard record.rejection == nil, record.book.uid == nil else { return }
      var record = record
      record.book = record.book.normalized
      let keys = FileOutline.keys(of: record, RecordKeys(of: record.book), in: format)
      outline.add(keys)
      outline.addDates(of: record)
      for key in keys { held.formUnion([key.main, key.other].filter(wanted.contains)) }
    }
    earlier = known.filter {
      outline.isLaterVersion(of: $0.outline, holding: held, ignoringAge: ignoringAge)
    }
    .sorted {
      ($0.outline.recordCount, $0.outline.modified, $0.rowID) > (
        $1.outline.recordCount, $1.outline.modified, $1.rowID
      )
    }
    if let first = earlier.first {
      current = ImportedFile(rowID: first.rowID, key: key, id: first.id, outline: file.blankOutline)
    }
  }

  /// Those of `baselines` that may be this record's, the likeliest first. A uid, or the fingerprint of a
  /// book's file, names one record wherever it turns up.
  func own(_ baselines: [StoredBaseline], of record: ImportRecord, _ print: Fingerprint)
    -> [StoredBaseline]
  {
    guard !Self.namesItself(record) else { return baselines.filter { $0.key == print.keys.id } }
    let key = format.isBibliography ? print.values.first { $0.slot == .citationKey } : nil
    return ([id] + earlier.dropFirst().map(\.id)).flatMap { id in
      baselines.filter { $0.baseline.file == id && key.map($0.baseline.hashes.contains) ?? true }
    }
  }

  static func namesItself(_ record: ImportRecord) -> Bool {
    record.book.uid != nil || record.document != nil
  }

  mutating func note(_ record: ImportRecord, _ print: Fingerprint) {
    guard !Self.namesItself(record) else { return }
    current.outline.add(FileOutline.keys(of: record, print.keys, in: format))
    current.outline.addDates(of: record)
  }

  /// A new file that has left no baseline needs no place.
  func save(with editor: LibraryEditor, hasBaselines: Bool) throws {
    if current.outline.recordCount > 0, hasBaselines || current.rowID != 0 {
      try editor.insert(current)
    }
  }
}
