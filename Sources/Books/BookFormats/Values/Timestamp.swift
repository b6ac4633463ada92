import Basics
import JSON

/// When a reading device or app says that a highlight was made.
enum Timestamp {
  case missing
  /// Not a time, or a time that only an unset clock, a placeholder or another unit would give.
  case unusable
  case known(Instant)

  private static let warning =
    "A highlight's time is unreadable or implausible, so it has the time of this import."

  /// Unix seconds from 1990 to 2199. Counted in milliseconds, all these times are past the range's
  /// end.
  private static let plausible = 631_152_000..<7_258_118_400

  /// ISO 8601, or Unix time in seconds or milliseconds.
  init(_ text: String?) {
    guard let text = text?.nonBlank else {
      self = .missing
      return
    }
    guard let number = Double(text) else {
      self.init(parsed: Instant(iso8601: text))
      return
    }
    let seconds = number < Double(Self.plausible.upperBound) ? number : number / 1000
    self.init(parsed: Int(exactly: seconds.rounded(.down)).map(Instant.init(unixSeconds:)))
  }

  init(json: JSON) { self.init(json.isNull ? nil : json.string ?? json.text) }

  /// `time` is nil if what was written could not be read.
  init(parsed time: Instant?) {
    self = time.flatMap { Self.plausible.contains($0.unixSeconds) ? .known($0) : nil } ?? .unusable
  }

  /// Nil unless the time is known. The warning is given once for a record.
  func instant(warning warnings: inout [String]) -> Instant? {
    if case .known(let time) = self { return time }
    if case .unusable = self, !warnings.contains(Self.warning) { warnings.append(Self.warning) }
    return nil
  }
}
