import Basics
import JSON

/// The weather in one line, as `--format` lays it out.
struct StatusLine {
  struct Placeholder: Sendable {
    let name: String
    /// A part of the forecast that is asked for only when it is shown: `days`, or one of `include`.
    let part: String?
    let value: @Sendable (ShownForecast) -> String

    init(
      _ name: String, from part: String? = nil,
      _ value: @escaping @Sendable (ShownForecast) -> String
    ) {
      self.name = name
      self.part = part
      self.value = value
    }
  }

  private enum Piece {
    case text(String)
    case value(Placeholder)
  }

  static let placeholders: [Placeholder] = [
    .init("icon") { $0.reading["icon"].plain },
    .init("temperature") {
      $0.reading.isNull
        ? "?" + $0.forecast["units"]["temperature"].plain
        : $0.degrees($0.reading["temperature"], withUnit: true)
    },
    .init("feelsLike") { $0.degrees($0.reading["feelsLike"], withUnit: true) },
    .init("description") { $0.reading["description"].plain },
    .init("city") { $0.city },
    .init("wind") { $0.wind },
    .init("humidity") { $0.percent($0.reading["humidity"]) },
    .init("time") { $0.reading["timeText"].plain },
    .init("low", from: "days") { $0.degrees($0.today["low"]) },
    .init("high", from: "days") { $0.degrees($0.today["high"]) },
    .init("rainChance", from: "days") { $0.percent($0.today["precipitationChance"]) },
    .init("sunrise", from: "days") { $0.dates.time($0.today["sunrise"]) },
    .init("sunset", from: "days") { $0.dates.time($0.today["sunset"]) },
    .init("moon", from: "days") { $0.today["moon"]["icon"].plain },
    .init("uv", from: "details") { $0.reading["uvIndex"].whole ?? "" },
    .init("air", from: "air") { $0.air },
    .init("nextRain", from: "minutes") { $0.forecast["minutes"]["summary"].plain },
    .init("warning", from: "alerts") { report in
      let more = report.alerts.count > 1 ? " +\(report.alerts.count - 1)" : ""
      let marks = [
        report.alerts.isEmpty ? nil : "⚠ " + report.warning + more,
        report.areWarningsUnchecked ? "(warnings not checked)" : nil,
      ]
      return marks.compactMap(\.self).joined(separator: " ")
    },
    .init("stale") { $0.isStale ? "\($0.age) (stale)" : "" },
    .init("credit") { $0.credits.joined(separator: "; ") },
  ]

  private let isWaybar: Bool
  private let pieces: [Piece]

  init(_ format: String) throws {
    isWaybar = format == "waybar"
    let named = [
      "line": "{icon} {temperature} {city} {warning}", "waybar": "{icon} {temperature} {warning}",
    ]
    var rest = (named[format] ?? format)[...]
    var pieces = [Piece]()
    // Any other brace is text, as status bars have braces of their own: %{F#f00}.
    while let open = rest.firstIndex(of: "{") {
      let name = rest[open...].dropFirst().prefix { $0.isASCII && $0.isLetter }
      guard name.count > 1, rest[name.endIndex...].first == "}" else {
        pieces.append(.text(String(rest[...open])))
        rest = rest[open...].dropFirst()
        continue
      }
      guard let placeholder = Self.placeholders.first(where: { $0.name == name }) else {
        let help = Suggestion.help(for: String(name), among: Self.placeholders.map(\.name))
        throw UsageError("--format has no {\(String(name).excerpt)}. \(help)")
      }
      pieces += [.text(String(rest[..<open])), .value(placeholder)]
      rest = rest[name.endIndex...].dropFirst()
    }
    self.pieces = pieces + [.text(String(rest))]
    guard !used.isEmpty else {
      throw UsageError(
        "--format takes line, waybar, or a text such as '{icon} {temperature}', not '\(format.excerpt)'."
      )
    }
  }

  private var used: [Placeholder] {
    pieces.compactMap { if case .value(let each) = $0 { each } else { nil } }
  }

  /// The least that `forecast` must give.
  var needs: JSON {
    let parts = used.compactMap(\.part).uniqued { $0 }
    return [
      "hours": 0, "days": isWaybar ? 3 : parts.contains("days") ? 1 : 0,
      "include": JSON(parts.filter { $0 != "days" }),
    ]
  }

  func text(for report: ShownForecast) -> String {
    let filled = pieces.map { piece in
      switch piece {
      case .text(let text): text
      case .value(let placeholder): placeholder.value(report).printableLine
      }
    }
    let needsMark = report.isStale && !used.contains { $0.name == "stale" }
    let line = filled.joined().trimmed + (needsMark ? " · \(report.age) (stale)" : "")
    return isWaybar ? Self.waybar(line, report).printable(isIndented: false) : line
  }

  /// Waybar reads `text` and `tooltip` as Pango markup.
  private static func waybar(_ line: String, _ report: ShownForecast) -> JSON {
    func markup(_ text: String) -> JSON {
      .string(
        text.replacing("&", with: "&amp;").replacing("<", with: "&lt;").replacing(">", with: "&gt;")
      )
    }
    let days = report.forecast["days"].items.map { day in
      "\(day["dateText"].plain): \(day["icon"].plain) \(day["description"].plain), \(report.degrees(day["low"])) / \(report.degrees(day["high"]))"
    }
    let now = [report.reading["description"].plain, report.wind].filter { !$0.isEmpty }.joined(
      separator: ", ")
    let notices = [report.coverageNotice, report.isStale ? "The forecast is \(report.age)." : nil]
      .compactMap(\.self)
    let warnings = report.alerts.map { "⚠ " + $0["event"].plain }
    let tooltip = ["\(report.fullCity): \(now)"] + warnings + notices + days + report.credits
    let condition = report.reading["condition"].string ?? "unknown"
    let states = [
      ("stale", report.isStale), ("warning", !report.alerts.isEmpty),
      ("unchecked", report.areWarningsUnchecked),
    ]
    return [
      "text": markup(line), "alt": .string(condition),
      "tooltip": markup(tooltip.map(\.printableLine).joined(separator: "\n")),
      "class": JSON([condition] + states.filter(\.1).map(\.0)),
    ]
  }
}
