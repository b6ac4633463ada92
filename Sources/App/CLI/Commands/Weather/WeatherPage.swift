import Basics
import BookFormats
import JSON

/// A city's weather on a terminal: warnings, the present, the hours and the days.
struct WeatherPage {
  static let needs: JSON = ["include": ["details", "alerts", "air", "minutes"]]

  /// What is given up to fit the screen, in that order.
  private enum Saving: Int, CaseIterable {
    case nothing, credits, longAdvice, laterDays, advice, hours, days
  }

  let report: ShownForecast
  let width: Int
  private var saving = Saving.nothing

  private var forecast: JSON { report.forecast }

  init(report: ShownForecast, width: Int) {
    self.report = report
    self.width = width
  }

  /// The fullest page that fits. With `keepsAll`, or if none does, what matters most comes last and so stays in view.
  func lines(fitting height: Int, keepsAll: Bool) -> [Text] {
    var page = self
    for saving in keepsAll ? [.nothing, .credits] : Saving.allCases {
      page.saving = saving
      let lines = [page.heading, page.warnings, page.present, page.outlook, page.credits].spaced
      if lines.count <= height { return lines }
    }
    let essentials = page.heading + page.present + page.warnings
    if essentials.count > height, keepsAll { page.saving = .advice }
    return [keepsAll ? outlook : [], page.credits, page.present + page.heading + page.warnings]
      .spaced
  }

  private func isGivenUp(_ part: Saving) -> Bool { saving.rawValue >= part.rawValue }

  private var outlook: [Text] {
    [
      isGivenUp(.hours) ? [] : HourChart(report: report, width: width).lines,
      isGivenUp(.days) ? [] : days,
    ].spaced
  }

  /// The sources require them, so they are only ever run together.
  private var credits: [Text] {
    let texts =
      (report.areWarningsUnchecked ? [] : [report.coverageNotice].compactMap(\.self))
      + report.credits
    return (isGivenUp(.credits) ? [texts.joined(separator: " · ")] : texts).flatMap {
      Text($0, .dim).wrapped(to: width)
    }
  }

  private var heading: [Text] {
    let title = [Text(report.fullCity, .bold), Text(of: report.reading["timeText"], .dim)].joined(
      by: .dot)
    guard report.isStale else { return title.wrapped(to: width) }
    let notice =
      "Stale: no source answered, and the forecast of \(report.dates.localTime(forecast["fetchedAt"])) is \(report.age)."
      + (report.reading.isNull ? " It says nothing of the present." : "")
    return title.wrapped(to: width) + Text(notice, .yellow).wrapped(to: width)
  }

  private var warnings: [Text] {
    let alerts = report.alerts.flatMap { alert in
      let style: Style = ["extreme", "severe"].contains(alert["severity"]) ? .red : .yellow
      let times = [("from", alert["onset"]), ("until", alert["ends"])].filter { !$1.isNull }
        .map { "\($0) \(report.dates.dayAndTime($1))" }
      let title = [Text(of: alert["event"], style), Text(times.joined(separator: " "))].joined(
        by: .dot)
      var advice = Text((alert["instruction"].string ?? alert["headline"].plain).singleSpaced)
      if isGivenUp(.longAdvice) { advice = advice.truncated(to: 2 * width - 24) }
      return title.wrapped(to: width, after: Text("! ", style))
        + (advice.isEmpty || isGivenUp(.advice) ? [] : advice.wrapped(to: width, after: "  "))
    }
    guard report.areWarningsUnchecked, let notice = report.coverageNotice else { return alerts }
    return alerts + Text(notice, .yellow).wrapped(to: width)
  }

  private var present: [Text] {
    func fact(_ label: String, _ value: String?) -> Text {
      value?.isEmpty == false ? "\(label, .dim) \(value ?? "")" : ""
    }
    let reading = report.reading
    guard !reading.isNull else { return [] }
    let today = report.today
    let sun =
      today["sunrise"].isNull || today["sunset"].isNull
      ? nil : "\(report.dates.time(today["sunrise"])) – \(report.dates.time(today["sunset"]))"
    let facts: [[Text]] = [
      [Text(of: reading["description"], .bold)],
      [
        report.styled(reading["temperature"], withUnit: true),
        fact("feels like", report.degrees(reading["feelsLike"])),
      ],
      [
        Text(report.wind), fact("humidity", report.percent(reading["humidity"])),
        fact("UV", reading["uvIndex"].whole), fact("air", report.air),
      ],
      [fact("sun", sun), fact("moon", today["moon"]["phase"].plain.asWords.lowercased())],
      [Text(of: forecast["minutes"]["summary"])],
    ]
    let margin = width >= 40 ? SkyPicture.width : 0
    let text = facts.flatMap { $0.filling(width - margin, separator: .dot) }
    let picture = margin > 0 ? SkyPicture.lines(for: reading) : []
    return (0..<max(text.count, picture.count)).map { row in
      (picture.dropFirst(row).first ?? "").padded(to: margin) + (text.dropFirst(row).first ?? "")
    }
  }

  private var days: [Text] {
    let days = forecast["days"].items.prefix(isGivenUp(.laterDays) ? 3 : .max)
    let range = Scale(days.flatMap { [$0["low"].double, $0["high"].double] }.compactMap(\.self))
    let rows = days.map { day -> [Text] in
      var span: Text = ""
      if let low = day["low"].double, let high = day["high"].double {
        span = Chart.gauge(
          from: range.share(low), to: range.share(high), width: width / 5, report.style(of: high))
      }
      let rain =
        (day["precipitation"].double ?? 0) > 0
        ? "\(day["precipitation"].plain) \(forecast["units"]["precipitation"].plain)" : ""
      let chance =
        (day["precipitationChance"].int ?? 0) >= 10
        ? report.percent(day["precipitationChance"]) : ""
      return [
        Text(of: day["dateText"]), Text(of: day["description"]), report.styled(day["low"]), span,
        report.styled(day["high"]),
        Text(chance, .blue), Text(rain, .blue),
      ]
    }
    let columns: [Table.Column] = [
      .init(""), .init("", minWidth: 12), .init("", alignsRight: true), .init("", rank: 2),
      .init("", alignsRight: true),
      .init("", alignsRight: true, rank: 1), .init("", alignsRight: true, rank: 3),
    ]
    return Table(columns, rows: rows).lines(width: width)
  }
}
