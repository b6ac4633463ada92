import Foundation

/// The proxy that the environment names for a URL, by curl's rules.
///
/// Decided here for guarded requests, because libcurl before 8.7 cannot say whether the address it
/// dials is a proxy's, which may be private, or the server's, which may not.
package struct ProxyRules: Sendable {
  private let environment: [String: String]

  package init(environment: [String: String]) { self.environment = environment }

  package func proxy(for address: WebAddress) -> String? {
    let exempt = (value("no_proxy", "NO_PROXY") ?? "").lowercased()
      .split { $0 == "," || $0 == " " }.map { $0.trimmingCharacters(in: ["."]) }
    let host = address.host.trimmingCharacters(in: ["[", "]", "."])
    if exempt.contains(where: { $0 == "*" || host == $0 || host.hasSuffix("." + $0) }) {
      return nil
    }
    let own = address.scheme == "http" ? value("http_proxy") : value("https_proxy", "HTTPS_PROXY")
    return own ?? value("all_proxy", "ALL_PROXY")
  }

  private func value(_ names: String...) -> String? {
    names.compactMap { environment[$0] }.first { !$0.isEmpty }
  }
}
