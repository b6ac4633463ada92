import Basics

package enum Units: String, Sendable, CaseIterable { case metric, imperial }

/// Units that are chosen one by one, overriding `Units`.
package struct UnitOverrides: Sendable, Equatable {
  var temperature: UnitSet.Temperature?
  var wind: UnitSet.Speed?
  var precipitation: UnitSet.Depth?
  var pressure: UnitSet.Pressure?
  var visibility: UnitSet.Distance?

  package init() {}

  /// Both settings and parameters.
  package static let fields: [Field<UnitOverrides>] = [
    Field("temperatureUnit", \.temperature, Schema.choice.nullable, "Overrides `units`."),
    Field("windUnit", \.wind, Schema.choice.nullable, "Overrides `units`."),
    Field("precipitationUnit", \.precipitation, Schema.choice.nullable, "Overrides `units`."),
    Field("pressureUnit", \.pressure, Schema.choice.nullable, "Overrides `units`."),
    Field("visibilityUnit", \.visibility, Schema.choice.nullable, "Overrides `units`."),
  ]
}

/// The unit of each quantity in one forecast.
package struct UnitSet: Sendable {
  enum Temperature: String, Sendable, CaseIterable { case celsius, fahrenheit }
  enum Depth: String, Sendable, CaseIterable { case millimetres = "mm", inches = "in" }
  enum Pressure: String, Sendable, CaseIterable { case hPa, kPa, inHg, mmHg }
  enum Distance: String, Sendable, CaseIterable { case kilometres = "km", miles = "mi" }
  enum Speed: String, Sendable, CaseIterable {
    case kilometresPerHour = "km/h"
    case metresPerSecond = "m/s"
    case milesPerHour = "mph"
    case knots = "kn"
    case beaufort
  }

  /// Converts from the unit that an `Outlook` has, and rounds.
  struct Unit: Sendable {
    let symbol: String
    /// The size of this unit, in the `Outlook`'s unit.
    var size = 1.0
    var isFahrenheit = false
    /// For a scale of steps, where each after 0 begins.
    var steps: [Double]?
    var places = 1

    func callAsFunction(_ value: Double?) -> Double? {
      if let steps { return value.map { value in Double(steps.count { $0 <= value / size }) } }
      return value.map { isFahrenheit ? $0 * Conversion.fahrenheitPerCelsius + 32 : $0 / size }?
        .rounded(toPlaces: places)
    }
  }

  let temperature, speed, precipitation, precipitationRate, snowfall, pressure, visibility: Unit

  package init(_ units: Units, _ overrides: UnitOverrides = UnitOverrides()) {
    let isMetric = units == .metric
    temperature = (overrides.temperature ?? (isMetric ? .celsius : .fahrenheit)).unit
    speed = (overrides.wind ?? (isMetric ? .kilometresPerHour : .milesPerHour)).unit
    pressure = (overrides.pressure ?? (isMetric ? .hPa : .inHg)).unit
    let depth = overrides.precipitation ?? (isMetric ? .millimetres : .inches)
    let inches = Unit(symbol: "in", size: Conversion.millimetresPerInch, places: 2)
    precipitation = depth == .inches ? inches : Unit(symbol: "mm")
    precipitationRate = Unit(
      symbol: precipitation.symbol + "/h", size: precipitation.size,
      places: precipitation.places + 1)
    snowfall = depth == .inches ? inches : Unit(symbol: "cm", size: 10)
    let distance = overrides.visibility ?? (isMetric ? .kilometres : .miles)
    visibility = Unit(
      symbol: distance.rawValue,
      size: 1000 * (distance == .miles ? Conversion.kilometresPerMile : 1),
      places: 2)
  }
}

extension UnitSet.Temperature {
  fileprivate var unit: UnitSet.Unit {
    switch self {
    case .celsius: .init(symbol: "°C")
    case .fahrenheit: .init(symbol: "°F", isFahrenheit: true)
    }
  }
}

extension UnitSet.Speed {
  fileprivate var unit: UnitSet.Unit {
    switch self {
    case .kilometresPerHour: .init(symbol: rawValue)
    case .metresPerSecond:
      .init(symbol: rawValue, size: Conversion.kilometresPerHourPerMetrePerSecond)
    case .milesPerHour: .init(symbol: rawValue, size: Conversion.kilometresPerMile)
    case .knots: .init(symbol: rawValue, size: Conversion.kilometresPerNauticalMile)
    // The WMO's table is in tenths of m/s, so each force begins half a tenth before its first row.
    case .beaufort:
      .init(
        symbol: "Bft", size: Conversion.kilometresPerHourPerMetrePerSecond,
        steps: [0.3, 1.6, 3.4, 5.5, 8, 10.8, 13.9, 17.2, 20.8, 24.5, 28.5, 32.7].map { $0 - 0.05 })
    }
  }
}

extension UnitSet.Pressure {
  fileprivate var unit: UnitSet.Unit {
    switch self {
    case .hPa: .init(symbol: rawValue)
    case .kPa: .init(symbol: rawValue, size: 10, places: 2)
    case .inHg: .init(symbol: rawValue, size: 33.863_89, places: 2)
    case .mmHg: .init(symbol: rawValue, size: 1.333_224)
    }
  }
}

enum Conversion {
  static let fahrenheitPerCelsius = 1.8
  static let kilometresPerHourPerMetrePerSecond = 3.6
  static let kilometresPerMile = 1.609344
  static let kilometresPerNauticalMile = 1.852
  static let metresPerFoot = 0.3048
  static let millimetresPerInch = 25.4
}

extension Double {
  /// In km/h.
  var fromMetresPerSecond: Double { self * Conversion.kilometresPerHourPerMetrePerSecond }

  func rounded(toPlaces places: Int) -> Double {
    let scale = (0..<places).reduce(1.0) { scale, _ in scale * 10 }
    return (self * scale).rounded() / scale
  }
}
