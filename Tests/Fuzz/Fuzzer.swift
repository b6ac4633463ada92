import Foundation

/// By the name in `ALMANAC_FUZZ_TARGET`. A target may throw; it must not trap, hang or break a rule.
private let targets: [String: @Sendable ([UInt8]) throws -> Void] = [
  "framing": fuzzFraming, "json": fuzzJSON, "request": fuzzRequest,
  "isbn": fuzzISBN, "dates": fuzzDates, "text": fuzzText,
  "csv": fuzzCSV, "import": fuzzImport, "workbook": fuzzWorkbook, "book-file": fuzzBookFile,
  "import-hints": fuzzImportHints, "sheets": fuzzSheets, "bibliography": fuzzBibliography,
  "citation-style": fuzzCitationStyle, "markup": fuzzMarkup, "markdown-page": fuzzMarkdownPage,
  "document": fuzzDocument, "sync-records": fuzzSyncRecords, "sync-names": fuzzSyncNames,
  "saved-searches": fuzzSavedSearches, "data-folder": fuzzDataFolder,
  "import-memory": fuzzImportMemory,
  "book-replies": fuzzBookReplies, "weather-replies": fuzzWeatherReplies,
  "command-line": fuzzCommandLine, "forecast-page": fuzzForecastPage, "transcript": fuzzTranscript,
]

private let chosen = targets[ProcessInfo.processInfo.environment["ALMANAC_FUZZ_TARGET"] ?? ""]

@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ start: UnsafePointer<UInt8>?, _ count: Int) -> CInt {
  guard let chosen else { fatalError("Set ALMANAC_FUZZ_TARGET to one of \(targets.keys.sorted())") }
  try? chosen(Array(UnsafeBufferPointer(start: start, count: count)))
  return 0
}

/// Ends the run, upon which libFuzzer saves the input.
func require(_ holds: Bool, _ rule: String, file: StaticString = #file, line: UInt = #line) {
  if !holds { fatalError(rule, file: file, line: line) }
}

extension [UInt8] {
  var text: String { String(decoding: self, as: UTF8.self) }
}
