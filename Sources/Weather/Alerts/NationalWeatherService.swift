import Basics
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
      messages.flatMap(Self.replacedIDs))
    let standing = messages.filter {
      $0["messageType"] != "Cancel" && !replaced.contains($0["id"].string ?? "")
    }
    let alerts = try standing.map { message in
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
    return .covered(Self.newestIssues(of: Array(zip(standing, alerts))))
  }

  /// An expired reference reads `sender,id,sent`, and several are parted by spaces.
  private static func replacedIDs(by message: JSON) -> [String] {
    let expired = (message["parameters"]["expiredReferences"].array ?? []).compactMap(\.string)
      .flatMap { $0.split(separator: " ") }.compactMap {
        $0.split(separator: ",").dropFirst().first.map(String.init)
      }
    return (message["references"].array ?? []).compactMap { $0["identifier"].string } + expired
  }

  /// Some warnings are issued again with no reference. Two are one if their times overlap, and they have the same
  /// text or the same event number, which is the middle of `/O.CON.KMPX.WW.Y.0005.…/`.
  private static func newestIssues(of issues: [(message: JSON, alert: Alert)]) -> [Alert] {
    var kept: [[String]: [Alert]] = [:]
    var repeats = Set<Int>()
    let newestFirst = issues.enumerated().sorted {
      $0.1.message["sent"].instant ?? .epoch > $1.1.message["sent"].instant ?? .epoch
    }
    for (index, (message, alert)) in newestFirst {
      let number = message["parameters"]["VTEC"].array?.last?.string.map {
        $0.split(separator: ".").dropFirst(2).prefix(4).joined()
      }
      let key = [
        alert.event, alert.sender,
        number?.nonBlank ?? alert.severity.rawValue + (alert.description ?? alert.id),
      ]
      if kept[key, default: []].contains(where: {
        $0.begins(before: alert.ends) && alert.begins(before: $0.ends)
      }) {
        repeats.insert(index)
      } else {
        kept[key, default: []].append(alert)
      }
    }
    return issues.indices.filter { !repeats.contains($0) }.map { issues[$0].alert }
  }
}

extension Alert {
  fileprivate func begins(before time: Instant?) -> Bool {
    time.map { onset ?? .epoch < $0 } ?? true
  }
}
