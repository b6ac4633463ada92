/// The names in `extra` under which every reader keeps what tells two books of one title apart.
package enum ExtraKey {
  package static let volume = "Volume"
  /// Only in books that were imported before `edition` was a field.
  static let edition = "Edition"
}

extension Book {
  /// From a bibliography, or else from a table's column.
  package var volume: String? { csl[CSLKey.volume] ?? extra[ExtraKey.volume] }
}
