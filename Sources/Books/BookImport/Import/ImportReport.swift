import Basics
import BookFormats
import JSON
import Library

/// What became of every record of a file.
package struct ImportReport: Sendable {
  struct Problem: Sendable {
    let row: Int
    let message: String
    let skipped: Bool
  }

  private static let maxProblems = 1_000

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

  package init(format: ImportFormat) { self.format = format }

  var rows: Int { added + existing + skipped }
  var problems: [Problem] {
    let listed = ([skips, warnings].flatMap { $0.sorted { $0.row < $1.row } } + otherTypeSkips)
      .prefix(Self.maxProblems)
    return listed.filter(\.skipped).sorted { $0.row < $1.row } + listed.filter { !$0.skipped }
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
    ]
  }
}
