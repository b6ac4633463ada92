import Basics
import JSON

/// A recording is JSON Lines: this header, then one exchange a line.
package struct RecordingHeader: Sendable {
  static let newestFormat = 2

  package private(set) var format = newestFormat
  package let now: Instant
  /// The names of the API key variables that were set.
  package let keys: [String]
  /// The `NAME` of each `ALMANAC_NAME_URL` that was set, since that decides who is asked.
  package let mirrors: [String]

  package init(now: Instant, keys: [String], mirrors: [String]) {
    self.now = now
    self.keys = keys
    self.mirrors = mirrors
  }

  init?(_ json: JSON) {
    guard let format = json["almanacRecording"].int, format >= 1,
      let now = json["now"].instant
    else { return nil }
    func texts(_ key: String) -> [String] { json[key].array?.compactMap(\.string) ?? [] }
    self.init(now: now, keys: texts("keys"), mirrors: texts("mirrors"))
    self.format = format
  }

  var json: JSON {
    [
      "almanacRecording": .integer(format), "now": .string(now.iso8601), "keys": JSON(keys),
      "mirrors": JSON(mirrors),
    ]
  }
}
