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
        + [
          report.forecast["stale"].plain, report.warning,
          report.forecast["alerts"]["coverage"].plain,
        ]
    }
  }

  func lines(width: Int) -> [Text] {
    let columns: [Table.Column] = [
      .init("city", minWidth: 10), .init("now", alignsRight: true),
      .init("sky", minWidth: 12, rank: 1),
      .init("low", alignsRight: true, rank: 2), .init("high", alignsRight: true, rank: 2),
      .init("warning", minWidth: 11),
    ]
    let rows = reports.map { report -> [Text] in
      [
        Text(report.city, .bold), report.styled(report.reading["temperature"], withUnit: true),
        Text(of: report.reading["description"]),
        report.styled(report.today["low"]), report.styled(report.today["high"]),
        report.alerts.isEmpty && report.coverageNotice != nil
          ? (report.areWarningsUnchecked ? Text("not checked", .yellow) : Text("no source", .dim))
          : Text(report.warning, .red),
      ]
    }
    let credits = reports.flatMap(\.credits).uniqued { $0 }.flatMap {
      Text($0, .dim).wrapped(to: width)
    }
    let ages = reports.filter(\.isStale).flatMap {
      Text("\($0.city): \($0.age) (stale)", .yellow).wrapped(to: width)
    }
    return [Table(columns, rows: rows).lines(width: width), ages, credits].spaced
  }
}
