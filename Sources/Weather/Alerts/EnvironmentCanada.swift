import Basics
import Database
import JSON
import Networking

/// The warnings of Canada.
struct EnvironmentCanada: AlertProvider {
  static let source = Source(
    id: "eccc", name: "Environment and Climate Change Canada",
    hosts: ["ECCC": ["api.weather.gc.ca"]],
    rateLimit: RateLimit(quotas: [Quota(calls: 86_400, per: .seconds(86_400))]),
    credit: Attribution(
      text: "Data Source: Environment and Climate Change Canada", url: "https://weather.gc.ca/"),
    backsUp: OpenMeteo.mirrorName)

  /// The service gives no severity, but three colours that rank a warning in the same way.
  private static let severities: [String: Alert.Severity] = [
    "yellow": .moderate, "orange": .severe, "red": .extreme,
  ]

  let service: WebService
  let countries: Set = ["CA"]

  init(_ environment: Environment) { service = Self.source.makeService(in: environment) }

  func language(for reader: String) -> String { reader == "fr" ? "fr" : "en" }

  /// The service takes no point, so it is sent a box of some 200 metres.
  func feed(language: String) -> Feed {
    feed(request: { place in
      let box = [-0.001, 0.001].flatMap { [place.longitude + $0, place.latitude + $0] }
      return HTTPRequest(
        "https://api.weather.gc.ca/collections/weather-alerts/items",
        query: [
          ("f", "json"), ("bbox", box.map(\.coordinateText).joined(separator: ",")),
          ("limit", "50"),
        ])
    })
  }

  func answer(in json: JSON, for place: Place, language: String) throws -> AlertAnswer {
    let features = try list(json["features"])
    guard json["numberMatched"].int ?? 0 <= features.count else {
      throw service.unusableReply("only some of its warnings")
    }
    let alerts = try features.filter { feature in
      feature["properties"]["status_en"] != "ended"
        && Outline(feature["geometry"])?.touches(place) != false
    }.map { try alert(in: $0["properties"], language: language) }
    return .covered(alerts.uniqued(by: \.id))
  }

  private func alert(in json: JSON, language: String) throws -> Alert {
    let other = language == "en" ? "fr" : "en"
    // A warning is repeated for each of its areas, whose number follows the underscore.
    let id = json["id"].string.map { String($0.prefix { $0 != "_" }) }
    var alert = try alert(
      id: JSON(id), event: json.text("alert_name", in: language, or: other), sender: source.name)
    alert.description = json.text("alert_text", in: language, or: other)
    alert.severity = json["risk_colour_en"].string.flatMap { Self.severities[$0] } ?? .unknown
    alert.onset = json["validity_datetime"].instant
    alert.expires = json["expiration_datetime"].instant
    alert.ends = json["event_end_datetime"].instant ?? alert.expires
    return alert
  }
}
