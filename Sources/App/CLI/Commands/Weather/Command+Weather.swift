import Basics
import JSON

extension Command {
  static var weather: Command {
    let format = Option(
      "format", "FORMAT",
      "One line for a status bar: line, waybar for Waybar's JSON, or a text with any of "
        + StatusLine.placeholders.map { "{\($0.name)}" }.joined(separator: " ")
        + ". An old forecast gets its age and (stale), where the text has {stale} or else at its end.",
      completion: .choices(["line", "waybar"]))
    let all = Option("all", nil, "A line for each saved city.")
    return Command(
      "weather", "[CITY]", "Show the weather now, through the day and in the days ahead.",
      details:
        "With no city it takes the first saved one. The language, dates and units follow the locale "
        + "unless they are given or saved. A forecast is reused for ten minutes, so a status bar may ask often.",
      examples: [
        "almanac weather", "almanac weather paris, tx --units metric",
        "almanac weather --format line",
        "almanac weather --format '{icon} {temperature} {wind}'",
      ], completion: .cities, options: [format, all],
      parameters: [
        .init(
          "forecast", allBut: ["city"],
          help: [
            "include": "What else to fetch. Without it a terminal shows them all, and --json none.",
            "dateFormat": "A Unicode date pattern for the time of the reading.",
          ])
      ]
    ) { session in
      let line = try session.arguments[format].map(StatusLine.init)
      guard line == nil || !session.wantsJSON else {
        throw UsageError("--format and --json cannot be used together.")
      }
      let settings = try session.call("getSettings")
      let given = session.locale.completing(session.params, given: settings)
      let dates = Dates(
        language: given["language"].string ?? session.locale.language(given: settings))
      func params(usually needs: JSON) -> JSON { session.wantsJSON ? given : needs.merging(given) }

      guard !session.arguments.has(all) else {
        guard session.words == nil else { throw UsageError("--all takes no city.") }
        return try session.showEveryCity(
          params(usually: line?.needs ?? Overview.needs), line: line, dates: dates)
      }
      let needs = line?.needs ?? WeatherPage.needs
      let forecast = try session.call(
        "forecast", params(usually: needs).adding("city", session.words.map(session.city) ?? .null))
      let report = ShownForecast(
        forecast: forecast, dates: dates, now: session.instance.service.clock.now)
      if let line { return session.output.write(document: line.text(for: report) + "\n") }
      session.show(forecast, rows: report.rows) {
        // The prompt takes a row.
        WeatherPage(report: report, width: min($0, 80))
          .lines(
            fitting: session.output.height.map { $0 - 1 } ?? .max,
            keepsAll: ["hours", "days"].contains { session.params.member($0) != nil })
      }
    }
  }
}

extension Session {
  fileprivate func showEveryCity(_ params: JSON, line: StatusLine?, dates: Dates) throws {
    let result = try call("forecastAll", params)
    let outcomes = result["forecasts"].items
    guard !outcomes.isEmpty || wantsJSON else {
      throw Failure(.notFound, "No city is saved. almanac city add NAME saves one.")
    }
    let reports = outcomes.map { $0["forecast"] }.filter { !$0.isNull }.map {
      ShownForecast(forecast: $0, dates: dates, now: instance.service.clock.now)
    }
    if let line {
      output.write(document: reports.map { line.text(for: $0) + "\n" }.joined())
    } else {
      let overview = Overview(reports: reports)
      show(result, rows: overview.rows, lines: overview.lines)
    }
    for outcome in outcomes where !outcome["error"].isNull {
      fail(
        Failure(.service, "\(outcome["city"]["name"].plain): \(outcome["error"]["message"].plain)"))
    }
  }
}
