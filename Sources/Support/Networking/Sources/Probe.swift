/// One request whose answer is known, by which `almanac doctor` checks a service.
package struct Probe: Sendable {
  package let name: String
  package let source: Source
  /// The `NAME` of the host's `ALMANAC_NAME_URL`.
  package let mirrorName: String
  /// Asks the service, and throws unless the answer is the one expected.
  package let run: @Sendable () async throws -> Void

  /// `part` is for a source with more than one thing to check.
  package init(
    _ source: Source, part: String? = nil, mirrorName: String? = nil,
    run: @escaping @Sendable () async throws -> Void
  ) {
    name = part.map { "\(source.name) \($0)" } ?? source.name
    self.source = source
    self.mirrorName = mirrorName ?? source.hosts.first?.key ?? ""
    self.run = run
  }
}
