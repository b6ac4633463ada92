import Networking

/// Whom a lookup or a search asks, and how.
package struct LookupOptions: Sendable {
  package var source: SourceChoice
  /// The ids of the sources that are never asked.
  package var disabled: [String]
  /// The language of the editions that a search prefers.
  package var language: String
  /// Sends an ISBN out alone, so that the answer's body is the service's own.
  package var isRaw = false
  package var refreshes = false

  package init(source: SourceChoice, disabled: [String], language: String) {
    self.source = source
    self.disabled = disabled
    self.language = language
  }
}
