import Basics
import JSON
import Networking

/// How to ask a service for one thing about places: their forecasts, their warnings or their air.
struct Feed: Sendable {
  let service: WebService
  let requests: @Sendable ([Place]) -> [HTTPRequest]
  /// Throws for a reply that is an error.
  let json: @Sendable (HTTPReply) throws -> JSON
  /// Rearranges the replies to `requests` into one answer for each place.
  var answers: @Sendable ([JSON]) -> [JSON] = { $0 }
  var placesPerCall = 1
  /// How many calls each place counts as in the service's quotas.
  var weightOfPlace = 1.0
  /// For a service that may not be asked again before its reply expires, and then only whether the
  /// reply has changed. Such a feed takes one request for one place.
  var obeysExpiry = false
  /// Whether a refusal is for too many calls at once, which passes in a moment.
  var isBusy: @Sendable (HTTPReply) -> Bool = { _ in false }
  /// Other ways to ask for a place, in order, if they may succeed where it met this rejection.
  var alternatives: @Sendable (Place, HTTPReply) -> [Place] = { _, _ in [] }
}

/// An answer with the headers that say how long it holds, which are cached among its members.
struct DatedAnswer: Sendable {
  /// A cap on an answer's life, in case our clock or the service's is wrong.
  private static let longestLife = 2 * 3600

  let json: JSON

  var lastModified: String? { json["almanacLastModified"].string }

  func holds(at now: Instant, fetchedAt: Instant) -> Bool {
    let expires = json["almanacExpires"].int.map(Instant.init(unixSeconds:)) ?? .epoch
    return now < expires && (0..<Self.longestLife).contains(now - fetchedAt)
  }

  /// A 304 need not repeat `Last-Modified`.
  func dated(by reply: HTTPReply) -> JSON {
    json.adding("almanacExpires", JSON(reply.expires?.unixSeconds))
      .adding("almanacLastModified", JSON(reply.lastModified ?? lastModified))
  }
}
