import Basics
import JSON

/// A result of `forecast`, with its values in words. What the source lacks is empty.
struct ShownForecast {
  let forecast: JSON
  let dates: Dates

  let now: Instant

  /// Null once a stale forecast has no step for this hour, since an old reading is not the present.
  var reading: JSON { forecast["now"] }
  var today: JSON { forecast["days"].items.first ?? .null }
  var isStale: Bool { forecast["stale"] == true }
  /// "3 hours old".
  var age: String {
    let minutes = max(
      1, (now.unixSeconds - (Instant(iso8601: forecast["fetchedAt"].plain) ?? now).unixSeconds) / 60
    )
    let (size, unit) =
      minutes >= 2 * 1440 ? (1440, "day") : minutes >= 120 ? (60, "hour") : (1, "minute")
    return (minutes / size).counting(unit) + " old"
  }
  var city: String { forecast["city"]["label"].string ?? forecast["city"]["name"].plain }
  var alerts: [JSON] { forecast["alerts"]["items"].items }
  /// The name of the most severe warning.
  var warning: String { alerts.first?["event"].plain ?? "" }

  var areWarningsUnchecked: Bool { forecast["alerts"]["coverage"] == "unavailable" }
  /// Why silence does not mean that there is no warning.
  var coverageNotice: String? {
    if areWarningsUnchecked { return "Warnings could not be checked." }
    return forecast["alerts"]["coverage"] == "notCovered"
      ? "Almanac has no source of warnings for this place." : nil
  }

  var fullCity: String {
    forecast["city"]["label"].isNull
      ? forecast["city"].placeName : "\(city) (\(forecast["city"].placeName))"
  }

  var credits: [String] {
    [forecast, forecast["alerts"], forecast["air"], forecast["minutes"]]
      .compactMap { $0["attribution"]["text"].string }.uniqued { $0 }
  }

  /// "17°C", or "17°".
  func degrees(_ value: JSON, withUnit: Bool = false) -> String {
    value.whole.map { $0 + (withUnit ? forecast["units"]["temperature"].plain : "°") } ?? ""
  }

  func styled(_ temperature: JSON, withUnit: Bool = false) -> Text {
    Text(degrees(temperature, withUnit: withUnit), temperature.double.map(style) ?? .plain)
  }

  func style(of temperature: Double) -> Style {
    let celsius = forecast["units"]["temperature"] == "°F" ? (temperature - 32) / 1.8 : temperature
    return celsius < 0
      ? .blue : celsius < 10 ? .cyan : celsius < 20 ? .green : celsius < 30 ? .yellow : .red
  }

  /// The arrow points where the wind blows to.
  var wind: String {
    guard let speed = reading["windSpeed"].whole else { return "" }
    let eighth = reading["windDirection"].int.map { (($0 % 360 + 360 + 22) / 45) % 8 }
    let arrow = eighth.map { "\(Array("↓↙←↖↑↗→↘")[$0]) " } ?? ""
    return "\(arrow)\(speed) \(forecast["units"]["windSpeed"].plain)"
  }

  func percent(_ value: JSON) -> String { value.whole.map { $0 + "%" } ?? "" }
  var air: String { forecast["air"]["band"].plain.asWords.lowercased() }

  /// For a pipe. Each row starts with what it describes.
  var rows: [[String]] {
    let values = [
      "time", "condition", "temperature", "feelsLike", "windSpeed", "precipitationChance",
      "description",
    ]
    let heading: [[String]] =
      [
        ["city", fullCity],
        ["units"] + forecast["units"].fields("temperature", "windSpeed", "precipitation"),
      ]
      + (isStale ? [["stale", forecast["fetchedAt"].plain]] : [])
      + alerts.map { ["warning"] + $0.fields("severity", "event", "onset", "ends") }
    return heading
      + (coverageNotice == nil ? [] : [["coverage", forecast["alerts"]["coverage"].plain]])
      + (reading.isNull ? [] : [["now"] + values.map { reading[$0].plain }])
      + forecast["hours"].items.map { hour in ["hour"] + values.map { hour[$0].plain } }
      + forecast["days"].items.map {
        ["day"]
          + $0.fields(
            "date", "condition", "low", "high", "precipitation", "precipitationChance",
            "description")
      } + credits.map { ["credit", $0] }
  }
}

extension JSON {
  /// A number, rounded. Never "-0".
  var whole: String? { double.flatMap { Int(exactly: $0.rounded()) }.map(String.init) }
}
