import JSON
import Networking

/// The warnings of Germany's weather service, through an independent relay.
struct BrightSky: AlertProvider {
  static let source = Source(
    id: "brightSky", name: "Bright Sky", hosts: ["BRIGHTSKY": ["api.brightsky.dev"]],
    rateLimit: RateLimit(),
    credit: Attribution(
      text: "Warnings by Deutscher Wetterdienst, through Bright Sky", url: "https://brightsky.dev/"),
    backsUp: OpenMeteo.mirrorName)

  let service: WebService
  let countries: Set = ["DE"]

  init(_ environment: Environment) { service = Self.source.makeService(in: environment) }

  func language(for reader: String) -> String { reader == "de" ? "de" : "en" }

  /// A wrong address is a 404 too, so only the detail tells.
  func feed(language: String) -> Feed {
    feed(
      request: { HTTPRequest("https://api.brightsky.dev/alerts", query: $0.latLon) },
      isOutside: { status, detail in status == 404 && detail.contains("not covered") })
  }

  func answer(in json: JSON, for place: Place, language: String) throws -> AlertAnswer {
    if json == .outsideCoverage { return .notCovered }
    let messages = try list(json["alerts"]).filter {
      $0["status"].isActual && $0["response_type"] != "allclear"
    }
    return .covered(try messages.map { try alert(in: $0, language: language) })
  }

  private func alert(in json: JSON, language: String) throws -> Alert {
    func text(_ name: String) -> String? {
      json.text(name, in: language, or: language == "en" ? "de" : "en")
    }
    var alert = try alert(
      id: json["alert_id"], event: text("event") ?? text("headline"),
      sender: "Deutscher Wetterdienst")
    alert.headline = text("headline")
    alert.description = text("description")
    alert.instruction = text("instruction")
    alert.severity = .init(word: json["severity"].string)
    alert.onset = json["onset"].instant
    alert.ends = json["expires"].instant
    return alert
  }
}
