import Basics
import JSON

/// The temperature of the coming hours as a curve, over their rain and their times.
struct HourChart {
  private static let height = 5
  private static let margin = 6

  let report: ShownForecast
  let width: Int

  var lines: [Text] {
    let hours = report.forecast["hours"].items.compactMap {
      hour -> (time: Double, temperature: Double, reading: JSON)? in
      guard let time = Instant(iso8601: hour["time"].plain),
        let temperature = hour["temperature"].double
      else { return nil }
      return (Double(time.unixSeconds), temperature, hour)
    }
    guard hours.count > 1 else { return [] }
    // By time and not by position, as a source's steps may lengthen.
    let times = Scale(hours.map(\.time))
    let temperatures = Scale(hours.map(\.temperature))
    let curve = Chart.curve(
      through: hours.map { (times.share($0.time), temperatures.share($0.temperature)) },
      width: columns, height: Self.height
    ) { report.style(of: temperatures.value(at: $0)) }
    let steps = hours.map {
      (column: Chart.step(times.share($0.time), of: columns - 1), reading: $0.reading)
    }
    let labels = [0: temperatures.value(at: 1), Self.height - 1: temperatures.value(at: 0)]
    return curve.enumerated().map { row, line in label(report.degrees(JSON(labels[row]))) + line }
      + rain(steps) + [label("") + axis(steps)]
  }

  private var columns: Int { width - Self.margin }

  private func label(_ text: String) -> Text {
    Text(text, .dim).truncated(to: Self.margin - 1).padded(to: Self.margin - 1, alignsRight: true)
      + " "
  }

  /// A step's rain fell in the time before it. A full block is heavy rain, whatever the day's peak.
  private func rain(_ steps: [(column: Int, reading: JSON)]) -> [Text] {
    let heavy = report.forecast["units"]["precipitation"] == "in" ? 0.2 : 5
    let levels = (0..<columns).map { column in
      Chart.level(
        (steps.first { $0.column >= column }?.reading["precipitationRate"].double ?? 0) / heavy)
    }
    let isSnow =
      steps.contains { $0.reading["condition"] == "snow" }
      && !steps.contains { $0.reading["condition"] == "rain" }
    return levels.allSatisfy { $0 == " " }
      ? [] : [label(isSnow ? "snow" : "rain") + Text(String(levels), .blue)]
  }

  /// Names every so many steps, as many as there is room for.
  private func axis(_ steps: [(column: Int, reading: JSON)]) -> Text {
    let names = steps.map { Text(report.dates.hour($0.reading["time"]), .dim) }
    let room = (names.map(\.width).max() ?? 0) + 2
    let every = [1, 2, 3, 4, 6, 12].first { $0 * (columns - 1) >= room * (steps.count - 1) } ?? 24
    var line: Text = ""
    for index in stride(from: 0, to: steps.count, by: every) {
      let column = steps[index].column
      let name = names[index]
      if line.isEmpty || column > line.width, column + name.width <= columns {
        line = line.padded(to: column) + name
      }
    }
    return line
  }
}
