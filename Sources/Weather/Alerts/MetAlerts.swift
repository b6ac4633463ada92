import JSON
import Networking

/// The warnings of Norway and Svalbard, on the terms of MET Norway's forecasts.
struct MetAlerts: AlertProvider {
  static let source = MetNorway.source

  let service: WebService
  let countries: Set = ["NO", "SJ"]

  /// A service of its own, so that its outage is not taken for the forecast's.
  init(_ environment: Environment) {
    service = Self.source.makeService(in: environment, part: ("warnings", MetNorway.rateLimit))
  }

  var credit: Attribution {
    Attribution(text: "Warnings by MET Norway (CC BY 4.0)", url: source.credit.url)
  }

  func language(for reader: String) -> String { ["nb", "nn", "no"].contains(reader) ? "no" : "en" }

  func feed(language: String) -> Feed {
    MetNorway.feed("metalerts/2.0/current.json", from: service, query: [("lang", language)])
  }

  func answer(in json: JSON, for place: Place, language: String) throws -> AlertAnswer {
    let features = try list(json["features"]).filter {
      $0["properties"]["status"].isActual && $0["properties"]["type"] != "Cancel"
    }
    return .covered(try features.map(alert(in:)))
  }

  private func alert(in feature: JSON) throws -> Alert {
    let json = feature["properties"]
    var alert = try alert(
      id: json["id"], event: json["eventAwarenessName"].string ?? json["event"].string,
      sender: source.name)
    alert.headline = json["title"].string
    alert.description = json["description"].string
    alert.instruction = json["instruction"].string
    alert.consequences = json["consequences"].string
    alert.severity = .init(word: json["severity"].string)
    let interval = feature["when"]["interval"].array ?? []
    alert.onset = interval.first?.instant
    alert.ends = interval.dropFirst().first?.instant
    return alert
  }
}
