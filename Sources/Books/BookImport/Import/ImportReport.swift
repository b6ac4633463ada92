import Basics
import BookFormats
import BookModel
import JSON
import Library

/// What became of every record of a file.
package struct ImportReport: Sendable {
  struct Problem: Sendable {
    let row: Int
    let message: String
    let skipped: Bool
  }

  struct ChangedBook: Sendable {
    enum Action: String, Sendable, CaseIterable { case added, updated }

    let id: Int
    let title: String
    let action: Action
    var fields: [String]
  }

  private static let maxProblems = 1_000
  private static let maxAddedBooks = 100

  let format: ImportFormat
  var added = 0
  var existing = 0
  var updated = 0
  var removed = 0
  var notesAdded = 0
  var possibleDuplicates = 0
  private(set) var unusedColumns: [String] = []
  private var unusedColumnSet: Set<String> = []
  private(set) var skipped = 0
  private var skips: [Problem] = []
  private var warnings: [Problem] = []
  /// A bibliography's thousands of articles must not crowd out what went wrong with its books.
  private var otherTypeSkips: [Problem] = []
  private var skippedTypes: [String: Int] = [:]

  private(set) var conflicts: [RecordConflict] = []
  private(set) var conflictsTotal = 0
  private var addedBooks: [ChangedBook] = []
  private var updatedBooks: [ChangedBook] = []
  /// Of each book that was added or updated, its place in `updatedBooks` if it is there.
  private var places: [Int: Int?] = [:]

  package init(format: ImportFormat) { self.format = format }

  var rows: Int { added + existing + skipped }
  var problems: [Problem] {
    let listed = ([skips, warnings].flatMap { $0.sorted { $0.row < $1.row } } + otherTypeSkips)
      .prefix(Self.maxProblems)
    return listed.filter(\.skipped).sorted { $0.row < $1.row } + listed.filter { !$0.skipped }
  }

  mutating func note(_ found: [RecordConflict]) {
    conflictsTotal += found.count
    conflicts += found.prefix(Self.maxProblems - conflicts.count)
  }

  mutating func noteAddition(of book: Book, id: Int, hasNotes: Bool) {
    added += 1
    places[id] = .some(nil)
    guard addedBooks.count < Self.maxAddedBooks else { return }
    let fields = Self.names(of: FieldSet(from: Book(), to: book)) + (hasNotes ? ["notes"] : [])
    addedBooks.append(
      ChangedBook(id: id, title: book.title.excerpt, action: .added, fields: fields))
  }

  /// A book is listed once, however many records are about it.
  mutating func noteUpdate(from old: Book, to book: Book, alsoIn further: [String] = []) {
    let fields = Self.names(of: FieldSet(from: old, to: book)) + further
    guard !fields.isEmpty else { return }
    if let listed = places[book.id] {
      if let listed {
        updatedBooks[listed].fields = (updatedBooks[listed].fields + fields).uniqued { $0 }
      }
    } else if updatedBooks.count < Self.maxProblems {
      places[book.id] = updatedBooks.count
      updatedBooks.append(
        ChangedBook(id: book.id, title: book.title.excerpt, action: .updated, fields: fields))
    } else {
      places[book.id] = .some(nil)
    }
  }

  private static func names(of fields: FieldSet<Book>) -> [String] {
    fields.fields.filter { $0.role != .managed && $0.role != .local }.map(\.name)
  }

  mutating func note(unusedColumns names: [String]) {
    for name in names where unusedColumns.count < Self.maxProblems {
      if unusedColumnSet.insert(name).inserted { unusedColumns.append(name.excerpt) }
    }
  }

  mutating func skip(row: Int, _ message: String, otherType: String? = nil) {
    skipped += 1
    let problem = Problem(row: row, message: message, skipped: true)
    guard let otherType else {
      if skips.count < Self.maxProblems { skips.append(problem) }
      return
    }
    if otherTypeSkips.count < Self.maxProblems { otherTypeSkips.append(problem) }
    let isListed = skippedTypes.count < 100 || skippedTypes[otherType] != nil
    skippedTypes[isListed ? otherType : "other", default: 0] += 1
  }

  mutating func warn(row: Int, _ message: String) {
    guard warnings.count < Self.maxProblems else { return }
    warnings.append(Problem(row: row, message: message, skipped: false))
  }
}

extension ImportReport {
  package static var fields: [Field<ImportReport>] {
    let problem = Schema<ImportReport.Problem>.object([
      Field("row", .integer, "The record, from 1. Headers and empty rows do not count.") { $0.row },
      Field("message", .string, "What is wrong with it.") { $0.message },
      Field("skipped", .boolean, "False when the record was imported all the same.") { $0.skipped },
    ]).named("ImportProblem", "A record that was skipped, or a warning about one that was not.")
    let book = Schema<ChangedBook>.object([
      Field("id", .id, "In a dry run, the one that it would have.") { $0.id },
      Field("title", .string, "Its title.") { $0.title },
      Field("action", .choice, "What was done to it.") { $0.action },
      Field("fields", .array(.string), "Those that were set or changed, and `notes`.") {
        $0.fields
      },
    ]).named("ImportedBook", "A book that an import added or updated.")
    return [
      Field("format", .choice, "The format that was read.") { $0.format },
      Field("rows", .integer, "The records: `added` + `existing` + `skipped`.") { $0.rows },
      Field("added", .integer, "The books that are new.") { $0.added },
      Field("existing", .integer, "The records whose book was there already.") { $0.existing },
      Field("skipped", .integer, "The records that could not be imported.") { $0.skipped },
      Field("problems", .array(problem), "The first 1,000, skipped records before warnings.") {
        $0.problems
      },
      Field("updated", .integer, "Those of `existing` that changed their book.") { $0.updated },
      Field("removed", .integer, "Those of `skipped` that `skipRemoved` left out.") { $0.removed },
      Field("notesAdded", .integer, "The notes, quotes and bookmarks that are new.") {
        $0.notesAdded
      },
      Field(
        "possibleDuplicates", .integer, "The groups in `findDuplicates` that hold an added book."
      ) { $0.possibleDuplicates },
      Field("unusedColumns", .array(.string), "The filled columns that are no field of a book.") {
        $0.unusedColumns
      },
      Field(
        "skippedTypes", .json(["type": "object", "additionalProperties": ["type": "integer"]]),
        "Those of `skipped` that are no books, counted by their type in the file."
      ) { JSON.object($0.skippedTypes.sorted(by: <).map { JSON.Member($0, .integer($1)) }) },
      Field(
        "conflicts", .array(.mergeConflict),
        "The file's values that were not taken; the first 1,000."
      ) { $0.conflicts },
      Field("conflictsTotal", .integer, "How many there are.") { $0.conflictsTotal },
      Field(
        "books", .array(book),
        "The first 1,000 that were updated, then the first 100 that were added."
      ) { $0.updatedBooks + $0.addedBooks },
      Field("booksTotal", .integer, "How many were added or updated.") { $0.places.count },
    ]
  }
}
