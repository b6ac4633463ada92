import CCurl
import Database

/// An `http` or `https` URL as libcurl reads it, so that the host we judge is the host that libcurl
/// dials.
package struct WebAddress: Sendable {
  package let url: String
  package let scheme: String
  /// Lower case. Numeric forms such as `0x7f.1` are spelt out, and IPv6 keeps its brackets.
  package let host: String
  let port: String
  let pathAndQuery: String

  /// Nil for any other text. Throws when libcurl is missing.
  package init?(_ text: String) throws {
    let curl = try LibCurl.loaded.get()
    guard !text.utf8.contains(where: { $0 < 0x20 }), let handle = curl.url() else { return nil }
    defer { curl.url_cleanup(handle) }
    func part(_ part: CURLUPart, flags: Int32 = 0) -> String? {
      var value: UnsafeMutablePointer<CChar>?
      _ = curl.url_get(handle, part, &value, UInt32(flags))
      defer { curl.free(value) }
      return value.map { String(cString: $0) }
    }
    let spaceless = text.split(separator: " ", omittingEmptySubsequences: false).joined(
      separator: "%20")
    guard curl.url_set(handle, CURLUPART_URL, spaceless, 0) == CURLUE_OK,
      let url = part(CURLUPART_URL), let scheme = part(CURLUPART_SCHEME),
      scheme == "http" || scheme == "https", let host = part(CURLUPART_HOST),
      let port = part(CURLUPART_PORT, flags: CURLU_DEFAULT_PORT)
    else { return nil }
    self.url = url
    self.scheme = scheme
    self.host = host.lowercased()
    self.port = port
    pathAndQuery = (part(CURLUPART_PATH) ?? "/") + (part(CURLUPART_QUERY).map { "?" + $0 } ?? "")
  }

  var origin: String { "\(scheme)://\(host):\(port)" }
}
