import Basics
import BookFormats
import BookModel
import JSON
import Library

/// What became of every record of a file.
package struct ImportReport: Sendable {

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
  let summary: FileSummary
  var added = 0
  var existing = 0
  var updated = 0
  var removed = 0
  var notesAdded = 0
  var possibleDuplicates = 0
  private(set) var unusedColumns: [String] = []
  private var unusedColumnSet: Set<String> = []
  private(set) var skipped = 0
  private var skips = ProblemList()
  private var warnings = ProblemList()
  /// A bibliography's thousands of articles must not crowd out what went wrong with its books.
  private var otherTypeSkips = ProblemList()
  private var skippedTypes: [String: Int] = [:]

  private(set) var conflicts: [RecordConflict] = []
  private(set) var conflictsTotal = 0
  private var addedBooks: [ChangedBook] = []
  private var updatedBooks: [ChangedBook] = []
  private var changedIDs = IDSet()
  /// By a book's id, its place in `updatedBooks`.
  private var places: [Int: Int] = [:]

  package init(format: ImportFormat, summary: FileSummary = FileSummary()) {
    self.format = format
    self.summary = summary
  }

  var rows: Int { added + existing + skipped }
  var problems: [ProblemList.Problem] {
    let general = summary.warnings.prefix(100).map {
      ProblemList.Problem(row: 0, message: $0, skipped: false, rows: [])
    }
    let listed = (skips.all + warnings.all + otherTypeSkips.all).prefix(
      Self.maxProblems - general.count)
    return general + listed.filter(\.skipped).sorted { $0.row < $1.row }
      + listed.filter { !$0.skipped }
  }

  mutating func note(_ found: [RecordConflict]) {
    conflictsTotal += found.count
    conflicts += found.prefix(Self.maxProblems - conflicts.count)
  }

  mutating func noteAddition(of book: Book, id: Int, hasNotes: Bool) {
    added += 1
    changedIDs.insert(id)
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
      updatedBooks[listed].fields = (updatedBooks[listed].fields + fields).uniqued { $0 }
    } else if !changedIDs.contains(book.id), updatedBooks.count < Self.maxProblems {
      places[book.id] = updatedBooks.count
      updatedBooks.append(
        ChangedBook(id: book.id, title: book.title.excerpt, action: .updated, fields: fields))
    }
    changedIDs.insert(book.id)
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
    // Each file in a folder is named, since a row's number would not tell which is meant.
    guard let otherType else {
      return skips.add(message, row: row, skipped: true, mayGroup: format != .documents)
    }
    otherTypeSkips.add(message, row: row, skipped: true, mayGroup: true)
    let isListed = skippedTypes.count < 100 || skippedTypes[otherType] != nil
    skippedTypes[isListed ? otherType : "other", default: 0] += 1
  }

  mutating func warn(row: Int, _ message: String) {
    warnings.add(message, row: row, skipped: false, mayGroup: format != .documents)
  }
}

extension ImportReport {
  package static var fields: [Field<ImportReport>] {
    let problem = Schema<ProblemList.Problem>.object([
      Field(
        "row", .integer,
        "The record, from 1, or 0 for the whole file. Headers and empty rows do not count."
      ) { $0.row },
      Field("message", .string, "What is wrong with it.") { $0.message },
      Field("skipped", .boolean, "False when the record was imported all the same.") { $0.skipped },
      Field(
        "count", .integer,
        "The records that it stands for. Past five of a kind, the rest are one problem."
      ) { $0.count },
      Field("rows", .array(.integer), "The first 1,000 of those.") { $0.rows },
    ]).named("ImportProblem", "A record that was skipped, or a warning about one that was not.")
    let book = Schema<ChangedBook>.object([
      Field("id", .id, "In a dry run, the one that it would have.") { $0.id },
      Field("title", .string, "Its title.") { $0.title },
      Field("action", .choice, "What was done to it.") { $0.action },
      Field("fields", .array(.string), "Those that were set or changed, and `notes`.") {
        $0.fields
      },
    ]).named("ImportedBook", "A book that an import added or updated.")
    let column = Schema<FileSummary.Column>.object([
      Field("sheet", Schema.string.nullable, "Its sheet, in a workbook.") { $0.sheet },
      Field("number", .integer, "From 1.") { $0.number },
      Field("name", .string, "Its header, if it has one.") { $0.name },
      Field("field", Schema.string.nullable, "What it was read as; null for nothing known.") {
        $0.field
      },
    ]).named("ImportedColumn", "A column of a person's own table.")
    return [
      Field("format", .choice, "The format that was read.") { $0.format },
      Field("rows", .integer, "The records: `added` + `existing` + `skipped`.") { $0.rows },
      Field("added", .integer, "The books that are new.") { $0.added },
      Field("existing", .integer, "The records whose book was there already.") { $0.existing },
      Field("skipped", .integer, "The records that could not be imported.") { $0.skipped },
      Field(
        "problems", .array(problem),
        "The first 1,000: of the whole file, then skipped records, then warnings."
      ) {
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
      Field(
        "unusedColumns", .array(.string),
        "The filled columns that are no field of a book, but for a known program's own."
      ) {
        $0.unusedColumns
      },
      Field(
        "skippedTypes", .json(["type": "object", "additionalProperties": ["type": "integer"]]),
        "Those of `skipped` that are of a type that is not taken, counted by their type in the file."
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
      Field("booksTotal", .integer, "How many were added or updated.") { $0.changedIDs.count },
      Field("encoding", Schema.string.nullable, "What a text file was read as.") {
        $0.summary.encoding
      },
      Field("columns", .array(column), "How a person's own table was read; the first 1,000.") {
        Array($0.summary.columns.prefix(maxProblems))
      },
      Field("skippedSheets", .array(.string), "A workbook's sheets that were left out.") {
        $0.summary.skippedSheets.map(\.excerpt)
      },
    ]
  }
}
