import Basics
import BookFormats
import BookModel
import Catalogues
import Database
import Foundation
import Library

/// A file that has been recognised and read through once, and is ready to be saved.
/// Its calls block, and it is used by one turn of a lane at a time.
package final class ImportFile: @unchecked Sendable {
  let reader: any RecordReader
  /// How a note names it as its source.
  let label: String
  /// Has what is known of it without reading it.
  private(set) var blankOutline = FileOutline()
  /// Of this library.
  private(set) var exports: [ExportLog.Entry] = []
  let recordCount: Int
  private(set) var summary = FileSummary()
  /// Hashes of the citation keys in the file.
  private let citationKeys: Set<Int>
  private let loneISBNs: [ISBN]
  private let isbnsToCheck: [ISBN]
  package private(set) var doisToLookUp: [DOI] = []
  let lookups = ImportLookups()

  /// `path` may also be a folder: a calibre library, or a folder of books' files or of KOReader's.
  package convenience init(
    path: String, options: ImportOptions, store: Store, access: FileAccess, now: Instant,
    activity: Activity
  ) throws {
    try access.require(path, parameter: "path")
    let mayBeCalibre = options.format != .koreader && options.format != .documents
    let path = (mayBeCalibre ? CalibreLibrary.database(in: path) : nil) ?? path
    try access.require(path, parameter: "path")
    try store.refuseOwnFile(path, parameter: "path")
    var hints = options.hints
    hints.remembered = try store.database.read(activity) {
      try Library($0).all(RememberedColumns.self, key: RememberedColumns.key)
    }
    let sample = try FileSample(
      path: path, name: path, named: options.format,
      conventions: Conventions(thisYear: now.day.year, statedOrder: options.dateOrder),
      hints: hints, access: access, activity: activity)
    let isFolder = Files.isFolder(path)
    switch try FileFormat.read(sample) {
    case .records(let reader):
      try self.init(reader, name: path, activity: activity)
      summary = sample.summary
      summary.add(self.reader.summary)
      if !isFolder { blankOutline.modified = Files.status(of: path)?.modificationStamp ?? 0 }
      exports = ExportLog(store: store).entries()
    case .documents(let paths):
      let reader = try DocumentReader(
        paths: paths, isAlone: !isFolder, options: options, store: store, access: access, now: now,
        activity: activity)
      try self.init(reader, name: path, activity: activity)
    }
  }

  init(_ reader: any RecordReader, name: String, isOnline: Bool = false, activity: Activity) throws
  {
    label =
      "\((name.pieces(between: "?").first?.pieces(between: "/").last ?? name).excerpt) (\(reader.format.rawValue))"
    // A catalogue's address is its publisher's word that it is the same list.
    if isOnline { blankOutline.address = StableHash(name).value }
    var reader = reader
    var count = 0
    var keys = Set<Int>()
    var isbns = [ISBN]()
    var toCheck = [ISBN]()
    var dois = [DOI]()
    let maxRecords = reader.isUnlimited ? Int.max : Limits.importRecords
    try reader.survey { preview in
      count += 1
      guard count <= maxRecords else {
        throw Failure.limitExceeded(
          "\(name.excerpt) has more than \(Limits.importRecords) records. Split it into parts.",
          limit: Limits.importRecords)
      }
      if let key = preview.citationKey { keys.insert(key.lowercased().hashValue) }
      if let isbn = preview.loneISBN { isbns.append(isbn) }
      toCheck += preview.isbnsToCheck
      dois += preview.doisToCheck
      try activity.checkCancellation()
      activity.report("Reading the file", done: 0)
    }
    self.reader = reader
    recordCount = count
    citationKeys = keys
    loneISBNs = isbns
    isbnsToCheck = toCheck
    doisToLookUp = dois.uniqued(by: \.self)
  }

  /// Those of the records that have no title and are not in the library, and those to check.
  package func isbnsToLookUp(for library: Library) throws -> [ISBN] {
    try (loneISBNs.filter { try library.id(isbn: $0) == nil } + isbnsToCheck).uniqued { $0 }
  }

  /// By an ISBN's digits or a DOI's name.
  package func store(_ results: [String: Result<BookRecord, Failure>]) throws {
    try lookups.store(results)
  }

  func has(citationKey: String) -> Bool {
    citationKeys.contains(citationKey.lowercased().hashValue)
  }
}
