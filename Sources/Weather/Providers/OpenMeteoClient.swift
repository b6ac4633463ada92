import Database
import JSON
import Networking

/// What Open-Meteo's hosts have in common: the key, the quotas, the errors and the batching.
struct OpenMeteoClient: Sendable {
  static let keyVariable = "OPEN_METEO_API_KEY"
  static let freeQuotas = [
    Quota(calls: 600, per: .seconds(60)), Quota(calls: 5_000, per: .seconds(3600)),
    Quota(calls: 10_000, per: .seconds(86_400)),
  ]

  let service: WebService
  private let key: String?

  /// A paid plan has none of the free plan's quotas.
  init(_ source: Source, part: String, maxConcurrency: Int, in environment: Environment) {
    key = environment.key(for: OpenMeteo.source)
    let limit = RateLimit(quotas: key == nil ? Self.freeQuotas : [], maxConcurrency: maxConcurrency)
    service = source.makeService(in: environment, part: (part, limit))
  }

  /// How many calls one place counts as: https://open-meteo.com/en/pricing
  static func weight(variables: Int, days: Int) -> Double {
    max(1, Double(variables) / 10 * max(1, Double(days) / 14))
  }

  /// `query` gives the parameters that follow the coordinates.
  func feed(
    _ address: String, variables: Int, days: Int = 1,
    query: @escaping @Sendable ([Place]) -> [(String, String?)]
  ) -> Feed {
    var feed = Feed(
      service: service,
      requests: { places in
        let points: [(String, String?)] = [
          ("latitude", places.map(\.latitude.coordinateText).joined(separator: ",")),
          ("longitude", places.map(\.longitude.coordinateText).joined(separator: ",")),
        ]
        return [request(address, points + query(places) + [("timeformat", "unixtime")])]
      }, json: json)
    // One place comes as an object, several as an array.
    feed.answers = { $0.flatMap { $0.array ?? [$0] } }
    // Keeps the URL within a few kilobytes.
    feed.placesPerCall = 100
    feed.weightOfPlace = Self.weight(variables: variables, days: days)
    feed.isBusy = Self.isBusy
    return feed
  }

  static func isBusy(_ reply: HTTPReply) -> Bool {
    reason(in: reply)?.hasPrefix("Too many concurrent") == true
  }

  static func reason(in reply: HTTPReply) -> String? {
    (try? JSON(parsing: reply.body))?["reason"].string
  }

  func request(_ address: String, _ query: [(String, String?)]) -> HTTPRequest {
    HTTPRequest("https://\(key == nil ? "" : "customer-")\(address)", query: query)
      .authorized(by: "apikey", key)
  }

  func json(in reply: HTTPReply) throws -> JSON {
    if reply.status == 200 { return try service.json(in: reply.body) }
    let reason = Self.reason(in: reply)
    // A wrong key is a 400, like a wrong parameter.
    let blamesKey = reason?.lowercased().filter(\.isLetter).contains("apikey") == true
    guard reply.status == 401 && key != nil || [400, 401, 403].contains(reply.status) && blamesKey
    else { throw service.failure(for: reply, reason: reason) }
    throw service.keyFailure(
      variable: Self.keyVariable,
      key == nil
        ? "This Open-Meteo server needs a key. Set \(Self.keyVariable)."
        : "Open-Meteo refused the key in \(Self.keyVariable). Correct it, or unset it to use the "
          + "free service.", status: reply.status)
  }
}
