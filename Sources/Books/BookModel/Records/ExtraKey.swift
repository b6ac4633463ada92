/// The names in `extra` that Almanac itself writes and looks for.
package enum ExtraKey {
  /// A book's further files.
  package static let file = "fileUrl"
  package static let volume = "Volume"
  /// Only in books that were imported before `edition` was a field.
  static let edition = "Edition"
}
