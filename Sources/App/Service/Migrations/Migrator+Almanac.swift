import Database
import Library

extension Migrator {
  /// Steps are only appended: a released one never changes.
  package static let almanac = Migrator(steps: [.format1, .format2, .format3]) {
    try DerivedData.rebuild(in: $0)
  }
}
