import Basics
import BookFormats
import BookModel
import Catalogues
import Database
import JSON

/// What the services said of an import's ISBNs and DOIs, until it is saved. They wait in a temporary
/// database, which SQLite moves to disk once it outgrows two megabytes.
final class ImportLookups {
  private static let schema = Schema.object(blank: Book(), Book.infoFields)

  private var db: Connection?

  func store(_ results: [String: Result<BookRecord, Failure>]) throws {
    do {
      let db = try db ?? open()
      for (key, result) in results {
        let json: JSON =
          switch result {
          case .success(let found):
            [
              "book": Self.schema.encode(found.book),
              "sortNames": Schema.textMap.encode(found.sortNames),
            ]
          case .failure(let failure): .string(Self.explanation(of: failure, for: key))
          }
        try db.run("INSERT OR REPLACE INTO lookup VALUES (\(key), \(json.bytes))")
      }
    } catch let error as SQLiteError {
      throw Failure(.storage, "Cannot keep the import's lookups in a temporary file: \(error).")
    }
  }

  /// Gives a record that has no title the fields it lacks, or the reason that it cannot have them.
  func complete(_ record: inout ImportRecord, isbn: ISBN) throws {
    guard let found = try book(isbn.digits) else {
      record.rejection =
        try explanation(for: isbn.digits)
        ?? "\(isbn.digits) was not looked up. Import the file again."
      return
    }
    record.book.fill(from: found)
    try addSortNames(of: isbn.digits, to: &record)
  }

  func addSortNames(of key: String, to record: inout ImportRecord) throws {
    record.sortNames.merge(try Schema.textMap.decode(result(for: key)?["sortNames"] ?? [:])) {
      mine, _ in mine
    }
  }

  func book(_ key: String) throws -> Book? {
    try result(for: key).flatMap { try? Self.schema.decode($0["book"]) }
  }

  /// Why a lookup gave no book.
  func explanation(for key: String) throws -> String? { try result(for: key)?.string }

  private func result(for key: String) throws -> JSON? {
    try db?.first("SELECT result FROM lookup WHERE key = \(key)") { try JSON(parsing: $0.bytes(0)) }
  }

  private static func explanation(of failure: Failure, for key: String) -> String {
    failure.kind == .noMatch
      ? failure.message
      : "\(key) could not be looked up, so import the file again later. \(failure.message)"
  }

  private func open() throws -> Connection {
    let opened = try Connection(path: "", access: .createIfMissing, busyTimeout: .zero)
    try opened.execute(
      script: "PRAGMA journal_mode = OFF; CREATE TABLE lookup (key TEXT PRIMARY KEY, result BLOB)")
    db = opened
    return opened
  }
}
