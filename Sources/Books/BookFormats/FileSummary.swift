/// What the user has said about how a file is written.
package struct FileHints: Sendable {
  package var encoding: String?
  package var sheet: String?
  package var columns: ColumnMap?
  /// What they have said about the columns of other files, or of this one before.
  package var remembered: [RememberedColumns] = []

  package init() {}
}

/// How a file was read, as against what its records hold.
package struct FileSummary: Sendable {
  package struct Column: Sendable {
    package var sheet: String?
    /// From 1.
    package let number: Int
    package let name: String
    package let field: String?
  }

  /// Nil for a file that is not text.
  package var encoding: String?
  package var warnings: [String] = []
  /// Of a person's own table.
  package var columns: [Column] = []
  package var skippedSheets: [String] = []
  /// To be saved with the import.
  package var columnsToRemember: RememberedColumns?

  package init() {}

  /// What the reader has learnt comes first, since a missing column matters most.
  package mutating func add(_ reader: FileSummary) {
    warnings = reader.warnings + warnings
    columns += reader.columns
  }
}
