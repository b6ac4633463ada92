import Basics
import Database

/// A GET request. `url` never holds a key, so it is safe in logs, errors and recordings.
package struct HTTPRequest: Sendable {
  package var url: String
  /// The query parameter that carries an API key, added just before sending.
  package var key: (parameter: String, value: String)?
  /// The `lastModified` of an earlier reply. If nothing has changed since, the reply is an empty
  /// 304.
  package var ifModifiedSince: String?
  /// Set for a file: its body streams there, and its address is checked at every hop.
  var download: (any DownloadSink)?
  var sizeLimit = Limits.serviceReply
  var timeout = Duration.zero
  var isRetry = false

  package init(_ url: String, query: [(String, String?)] = []) {
    let pairs = query.compactMap { name, value in value.map { "\(name)=\($0.percentEncoded)" } }
    self.url = pairs.isEmpty ? url : "\(url)?\(pairs.joined(separator: "&"))"
  }

  package func authorized(by parameter: String, _ value: String?) -> HTTPRequest {
    var copy = self
    copy.key = value.map { (parameter, $0) }
    return copy
  }
}

package struct HTTPReply: Sendable {
  package var status: Int
  /// Empty when a download's sink took the body.
  package var body: [UInt8]
  /// Seconds, from the `Retry-After` header.
  package var retryAfter: Int?
  package var expires: Instant?
  /// As the service spelt it.
  package var lastModified: String?

  package init(status: Int, body: [UInt8] = [], retryAfter: Int? = nil) {
    self.status = status
    self.body = body
    self.retryAfter = retryAfter
  }
}

/// Takes the body of a successful download as it arrives. Throwing ends the transfer.
protocol DownloadSink: Sendable {
  func receive(_ bytes: UnsafeRawBufferPointer, expectedSize: Int?) throws
}

/// Answers requests: from the network, or from a recording.
protocol Transport: Sendable {
  /// Any status is a reply. Throws when there is none.
  func send(_ request: HTTPRequest) async throws -> HTTPReply
}

extension String {
  /// Safe as a query value. Commas and colons stay, as the services' own examples have them.
  package var percentEncoded: String {
    utf8.map { byte in
      let character = Character(Unicode.Scalar(byte))
      let isPlain =
        byte < 0x80 && (character.isLetter || byte.isDigit || "-._~,:".contains(character))
      return isPlain
        ? String(character) : (byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)
    }.joined()
  }
}
