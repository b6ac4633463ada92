import BookFormats
import BookModel

/// What the user has said about an import.
package struct ImportOptions: Sendable {
  /// Whether two editions of one work are two books or one. With `auto` they are one if they come from two
  /// sources, and are surely the same text.
  package enum Match: String, Sendable, CaseIterable { case auto, edition, work }

  /// Told from the content unless given.
  package var format: ImportFormat?
  /// Told from the file's other dates unless given.
  package var dateOrder: DateOrder?
  package var hints = FileHints()
  /// Nil takes all.
  package var types: [ItemType]?
  package var isDryRun = false
  /// Whether the file wins where it and the library have different values.
  package var prefersFile = false
  package var match = Match.auto
  /// Whether a book that the user removed stays away. Unless told, it does for all but Almanac's own export.
  package var skipsRemoved: Bool?

  package init() {}
}
