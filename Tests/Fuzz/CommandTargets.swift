@testable import Basics
@testable import CLI
@testable import JSON
@testable import Weather

/// Each line is an argument. No command runs, so no path in the input is used.
func fuzzCommandLine(_ bytes: [UInt8]) {
  let words = bytes.split(separator: 0x0A, omittingEmptySubsequences: false).map { Array($0).text }
  if let options = try? GlobalOptions(parsing: words),
    let (command, rest) = Command.named(in: options.arguments.operands)
  {
    _ = try? Arguments(rest, options: command.options)
  }
  for shell in Shell.allCases { _ = shell.words(from: words) }
  let type = ValueType([
    "type": ["integer", "number", "boolean", "object", "string"], "enum": ["toRead"],
  ])
  _ = (
    type.listedValues(in: bytes.text), UserLocale(["LANG": bytes.text]), try? StatusLine(bytes.text)
  )

  let (text, width) = (Text(bytes.text), 2 + bytes.count % 50)
  require(
    !text.rendered(withStyles: false).unicodeScalars.contains(where: \.controlsTerminal),
    "Text is only shown")
  require(text.truncated(to: width).width <= width, "What is cut fits")
  _ = text.wrapped(to: width)
  let json = JSON.string(bytes.text)
  require((try? JSON(parsing: json.printable(isIndented: true))) == json, "Escapes change no value")
}

/// Whatever numbers a service may have put in a forecast, it can be drawn.
func fuzzForecastPage(_ bytes: [UInt8]) throws {
  let report = ShownForecast(forecast: try JSON(parsing: bytes), dates: dates, now: .epoch)
  _ = (
    report.rows,
    WeatherPage(report: report, width: 20 + bytes.count % 61).lines(fitting: 20, keepsAll: false)
  )
  _ = (StatusLine.placeholders.map { $0.value(report) }, try StatusLine("waybar").text(for: report))
}

// The fuzzer has one thread.
nonisolated(unsafe) private let dates = Dates(language: "en")

func fuzzTranscript(_ bytes: [UInt8]) throws {
  let messages = try Message.all(in: bytes.text, called: "")
  for comparison in [Comparison.exact, .compatible] {
    require(
      comparison.differences(messages, messages, requests: bytes.text).isEmpty,
      "A run equals itself")
    _ = comparison.differences(messages, messages.reversed(), requests: bytes.text)
  }
  guard let first = messages.first?.json, let last = messages.last?.json else { return }
  let pair = try [first, last].map { try Message.all(in: $0.adding("id", 1).text, called: "") }
  _ = Comparison.compatible.differences(
    pair[0], pair[1], requests: #"{"id":1,"method":"exportBooks"}"#)
}
