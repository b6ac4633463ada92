import Basics
import JSON

/// The numbers that are printed on a PDF's pages, such as "xiv".
package struct PageLabels: Sendable {
  private struct Run {
    let firstPage: Int
    let prefix: String
    let style: String?
    let start: Int
  }

  private static let numerals: KeyValuePairs = [
    1000: "m", 900: "cm", 500: "d", 400: "cd", 100: "c", 90: "xc", 50: "l", 40: "xl", 10: "x",
    9: "ix",
    5: "v", 4: "iv", 1: "i",
  ]

  private var runs: [Run] = []

  init() {}

  /// From qpdf's `pagelabels`.
  init(_ json: JSON) {
    runs = (json.array ?? []).compactMap { run in
      guard let index = run["index"].int, (0..<DocumentLimits.pages).contains(index) else {
        return nil
      }
      let start = run["label"]["/St"].int.flatMap { (0..<1_000_000_000).contains($0) ? $0 : nil }
      return Run(
        firstPage: index + 1,
        prefix: String(run["label"]["/P"].pdfText?.singleSpaced.prefix(40) ?? ""),
        style: run["label"]["/S"].string, start: start ?? 1)
    }.sorted { $0.firstPage < $1.firstPage }
  }

  package subscript(page: Int) -> String? {
    guard let run = runs.last(where: { $0.firstPage <= page }) else { return nil }
    let number = run.start + page - run.firstPage
    let numeral =
      switch run.style {
      case nil: ""
      case "/r" where (1..<4000).contains(number), "/R" where (1..<4000).contains(number):
        Self.roman(number)
      case "/a" where (1..<260).contains(number), "/A" where (1..<260).contains(number):
        String(
          repeating: Character(Unicode.Scalar(UInt8(97 + (number - 1) % 26))),
          count: (number + 25) / 26)
      default: String(number)
      }
    return (run.prefix + (run.style == "/R" || run.style == "/A" ? numeral.uppercased() : numeral))
      .nonBlank
  }

  private static func roman(_ number: Int) -> String {
    var rest = number
    return numerals.map { value, letters in
      defer { rest %= value }
      return String(repeating: letters, count: rest / value)
    }.joined()
  }
}

extension PDF {
  /// A page can be read without its label, and a note must not wait long for one.
  func labels() throws -> PageLabels {
    var output: [UInt8] = []
    do {
      try run(
        Self.qpdf + ["--json-key=pagelabels", path], limit: DocumentLimits.part, timeoutSeconds: 5
      ) { output += $0 }
    } catch let failure as Failure where failure.kind != .cancelled {
      return PageLabels()
    }
    return PageLabels(
      (try? JSON(parsing: output, maxValues: Limits.messageValues))?["pagelabels"] ?? .null)
  }
}
