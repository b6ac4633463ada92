import BookFormats

/// What the user has said about an import.
package struct ImportOptions: Sendable {
  /// Whether two editions of one work are two books or one.
  package enum Match: String, Sendable, CaseIterable { case edition, work }

  /// Told from the content unless given.
  package var format: ImportFormat?
  /// Told from the file's other dates unless given.
  package var dateOrder: DateOrder?
  package var isDryRun = false
  package var preference = Importer.Preference.library
  package var match = Match.edition
  /// Whether a book that the user removed stays away.
  package var skipsRemoved = false

  package init() {}
}
