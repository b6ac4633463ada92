import Database
import JSON
import Networking

/// Open-Meteo's air quality, which has a host of its own and the terms of its forecasts.
struct OpenMeteoAir: Sendable {
  static let source = Source(
    id: "airQuality", name: "Open-Meteo Air Quality",
    hosts: ["AIRQUALITY": [host, "customer-" + host]],
    rateLimit: RateLimit(quotas: OpenMeteoClient.freeQuotas),
    credit: Attribution(
      text: "Air quality by the Copernicus Atmosphere Monitoring Service (CAMS), through "
        + "Open-Meteo.com (CC BY 4.0)", url: "https://open-meteo.com/"),
    backsUp: OpenMeteo.mirrorName)

  private static let host = "air-quality-api.open-meteo.com"
  /// Ten variables, the most that count as one call.
  private static let variables =
    ["european_aqi", "us_aqi", "pm2_5", "pm10"] + Air.Plant.allCases.map(variable)

  private let client: OpenMeteoClient

  init(_ environment: Environment) {
    client = OpenMeteoClient(Self.source, part: "current", maxConcurrency: 1, in: environment)
  }

  var feed: Feed {
    client.feed("\(Self.host)/v1/air-quality", variables: Self.variables.count) { _ in
      [("current", Self.variables.joined(separator: ","))]
    }
  }

  func air(in answer: JSON) throws -> Air {
    let block = try OpenMeteoBlock("current", in: answer, service: client.service)
    guard let time = try block.times().first else {
      throw client.service.unusableReply("no reading in it")
    }
    func value(_ name: String) throws -> Double? { try block.numbers(name).first ?? nil }
    var air = Air(time: time, pm25: try value("pm2_5"), pm10: try value("pm10"))
    air.indices[.european] = try value("european_aqi")
    air.indices[.us] = try value("us_aqi")
    for plant in Air.Plant.allCases { air.pollen[plant] = try value(Self.variable(for: plant)) }
    return air
  }

  private static func variable(for plant: Air.Plant) -> String { "\(plant)_pollen" }
}
