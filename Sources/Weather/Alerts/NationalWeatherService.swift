import JSON
import Networking

/// The warnings of the United States and its territories.
struct NationalWeatherService: AlertProvider {
  static let source = Source(
    id: "nws", name: "National Weather Service", hosts: ["NWS": ["api.weather.gov"]],
    rateLimit: RateLimit(),
    credit: Attribution(
      text: "Warnings by the US National Weather Service", url: "https://www.weather.gov/"),
    backsUp: OpenMeteo.mirrorName)

  let service: WebService
  let countries: Set = ["US", "AS", "GU", "MP", "PR", "VI"]

  init(_ environment: Environment) { service = Self.source.makeService(in: environment) }

  func language(for reader: String) -> String { "en" }

  func feed(language: String) -> Feed {
    feed(
      request: { place in
        HTTPRequest(
          "https://api.weather.gov/alerts/active",
          query: [("point", place.coordinatesKey), ("status", "actual")])
      }, isOutside: { status, detail in status == 400 && detail.contains("out of bounds") })
  }

  func answer(in json: JSON, for place: Place, language: String) throws -> AlertAnswer {
    if json == .outsideCoverage { return .notCovered }
    let messages = try list(json["features"]).map { $0["properties"] }.filter {
      $0["status"].isActual
    }
    // An update or a cancellation has a new id, and names the messages that it replaces.
    let replaced = Set(
      messages.flatMap { $0["references"].array ?? [] }.compactMap { $0["identifier"].string })
    let alerts = try messages.filter { $0["messageType"] != "Cancel" }.map { message in
      var alert = try alert(
        id: message["id"], event: message["event"].string ?? message["headline"].string,
        sender: message["senderName"].string ?? source.name)
      alert.headline = message["headline"].string
      alert.description = message["description"].string
      alert.instruction = message["instruction"].string
      alert.severity = .init(word: message["severity"].string)
      alert.onset = message["onset"].instant ?? message["effective"].instant
      // `expires` ends the message, which is often sooner than the event.
      alert.ends = message["ends"].instant ?? message["expires"].instant
      return alert
    }
    return .covered(alerts.filter { !replaced.contains($0.id) })
  }
}
