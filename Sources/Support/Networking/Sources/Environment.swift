import Basics

/// The environment variables that concern the outside services. An empty one counts as not set.
package struct Environment: Sendable {
  private let sources: [Source]
  private var variables: [String: String]
  /// Set by a replay, whose sources do not depend on the mirrors of today.
  private var recordedMirrors: [String]?

  package init(_ variables: [String: String], sources: [Source]) {
    self.variables = variables
    self.sources = sources
  }

  private subscript(name: String) -> String? { variables[name]?.nonBlank }

  package func key(for source: Source) -> String? { source.keyVariable.flatMap { self[$0] } }

  package func lacksKey(for source: Source) -> Bool {
    if case .required = source.key { key(for: source) == nil } else { false }
  }

  /// Whether `auto` passes over `source`. Whoever mirrors a service has chosen who sees their
  /// requests, so that service's backups are asked only if they are mirrored too.
  func skips(_ source: Source) -> Bool {

    guard let main = source.backsUp else { return false }
    return isMirrored(main) && !source.hosts.contains { isMirrored($0.key) }
  }

  /// By the `NAME` in `ALMANAC_NAME_URL`.
  package func isMirrored(_ name: String) -> Bool {
    recordedMirrors?.contains(name) ?? (mirror(name) != nil)
  }

  package static func mirrorVariable(_ name: String) -> String { "ALMANAC_\(name)_URL" }

  private func mirror(_ name: String) -> String? { self[Self.mirrorVariable(name)] }

  func mirrors(of source: Source) -> [String] { source.hosts.compactMap { mirror($0.key) } }

  package func recordingHeader(at now: Instant) -> RecordingHeader {
    RecordingHeader(
      now: now, keys: sources.keyVariables.filter { self[$0] != nil },
      mirrors: sources.flatMap(\.hosts).map(\.key).filter(isMirrored))
  }

  /// Makes the keys and sources what they were when a recording was made.
  package mutating func assume(_ header: RecordingHeader) {
    for name in sources.keyVariables {
      variables[name] = header.keys.contains(name) ? "replayed" : nil
    }
    recordedMirrors = header.mirrors

  }

  private var contact: String? { self["ALMANAC_CONTACT"]?.singleSpaced }

  /// Whether the contact holds an e-mail address or a URL, by which a service could reach the user.
  package var hasContact: Bool {
    (contact ?? "").split { " <>(),;".contains($0) }.contains { word in
      let parts = word.split(separator: "@")
      return String(word.trimmingPrefix("+")).isWebURL
        || parts.count == 2 && parts[1].split(separator: ".").count > 1
    }
  }

  package func webConfiguration(product: String) throws -> Web.Configuration {
    var configuration = Web.Configuration()
    configuration.userAgent = product + (contact.map { " (\($0))" } ?? "")
    configuration.proxies = ProxyRules(environment: variables)
    // libcurl leaves these to the program. The order is that of the curl tool.
    configuration.certificateFile = self["CURL_CA_BUNDLE"] ?? self["SSL_CERT_FILE"]
    configuration.certificateFolder = self["CURL_CA_BUNDLE"] == nil ? self["SSL_CERT_DIR"] : nil
    for (service, hosts) in sources.flatMap(\.hosts) {
      let name = Self.mirrorVariable(service)
      guard let url = self[name] else { continue }
      guard url.isWebURL else {
        throw Failure(.invalidParams, "\(name) must be a URL that starts with http:// or https://.")
      }
      for host in hosts { configuration.mirrors[host] = url }
    }
    return configuration
  }
}

extension [Source] {
  package var keyVariables: [String] { compactMap(\.keyVariable).sorted() }
}
