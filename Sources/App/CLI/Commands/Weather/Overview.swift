import Basics
import BookFormats
import JSON

/// A line for each city.
struct Overview {
  static let needs: JSON = ["hours": 0, "days": 1, "include": ["alerts"]]

  let reports: [ShownForecast]

  var rows: [[String]] {
    reports.map { report in
      [report.city] + report.reading.fields("temperature", "condition")
        + report.today.fields("low", "high")
        + [report.forecast["stale"].plain, report.warning]
    }
  }

  func lines(width: Int) -> [Text] {
    let columns: [Table.Column] = [
      .init("city", minWidth: 10), .init("now", alignsRight: true), .init("sky", minWidth: 12),
      .init("low", alignsRight: true, rank: 2), .init("high", alignsRight: true, rank: 2),
      .init("warning", minWidth: 10, rank: 1),
    ]
    let rows = reports.map { report -> [Text] in
      [
        Text(report.city, .bold), report.styled(report.reading["temperature"], withUnit: true),
        (report.isStale ? Text("(stale) ", .yellow) : "") + Text(of: report.reading["description"]),
        report.styled(report.today["low"]), report.styled(report.today["high"]),
        Text(report.warning, .red),
      ]
    }
    let credits = reports.flatMap(\.credits).uniqued { $0 }.flatMap {
      Text($0, .dim).wrapped(to: width)
    }
    return [Table(columns, rows: rows).lines(width: width), credits].spaced
  }
}
