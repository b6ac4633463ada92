import Basics
import BookModel
import JSON

/// A kind of file, which says whether a file is its own and how to read it.
package struct FileFormat: Sendable {
  package enum Contents {
    case records(any RecordReader)
    /// PDFs and EPUBs, which are read only once it is known which of them the library has.
    case documents(paths: [String])
  }

  typealias Read = () throws -> Contents

  /// Completes "it is …".
  let name: String
  /// The values of the `format` parameter that suit it.
  let answersTo: [ImportFormat]
  /// Nil for a file of another format.
  let recognize: @Sendable (FileSample) throws -> Read?

  /// The first format that recognises a file reads it. So a format comes before any other that its
  /// files, or parts of them, could pass for.
  private static let all: [FileFormat] =
    [.documentFolder, .koreaderFolder, .otherFolder, .document, .workbook] + unreadBinaries
    + [.kobo, .calibreDatabase]
    + [.koreaderExport, .zoteroJSON, .cslJSON, .json]
    + [.kindle, .koreaderSidecar, .readwise] + unreadTexts + [.ris, .bibtex, .table, .isbnList]

  package static func read(_ sample: FileSample) throws -> Contents {
    for format in all {
      guard let read = try format.recognize(sample) else { continue }
      try format.requireSuitsName(of: sample)
      return try read()
    }
    try table.requireSuitsName(of: sample)
    switch try sample.content {
    case .text(let file, _, _), .json(let file, _): throw try sample.failure(ofUntitled: file)
    case .folder, .database: throw Failure.cannotImport(sample.name, "its format cannot be told")
    }
  }

  private func requireSuitsName(of sample: FileSample) throws {
    guard let named = sample.named, !answersTo.contains(named) else { return }
    throw Failure.cannotImport(
      sample.name, "it is \(name), and so not in the format \(named.rawValue)")
  }
}

extension FileFormat {
  typealias Reader = () throws -> any RecordReader

  /// A format of JSON files. `recognize` is given the first records, or else the outer object.
  static func json(
    _ name: String, _ answersTo: [ImportFormat],
    recognize: @escaping @Sendable (FileSample, TextFile, [JSON]) throws -> Reader?
  ) -> FileFormat {
    FileFormat(name: name, answersTo: answersTo) { sample in
      guard case .json(let file, let objects) = try sample.content else { return nil }
      return try recognize(sample, file, objects).map { read in { .records(try read()) } }
    }
  }

  /// A format of text files that are not JSON.
  static func text(
    _ name: String, _ answersTo: [ImportFormat],
    recognize:
      @escaping @Sendable (FileSample, TextFile, FileSample.Opening, CSVTable?) throws -> Reader?
  ) -> FileFormat {
    FileFormat(name: name, answersTo: answersTo) { sample in
      guard case .text(let file, let opening, let table) = try sample.content else { return nil }
      return try recognize(sample, file, opening, table).map { read in { .records(try read()) } }
    }
  }
}
