import Basics
import JSON

/// One reply or notification of a transcript.
package struct Message {
  /// What pairs it with its counterpart in another run: its id, or a notification's method, and how
  /// many before it had the same.
  struct Key: Hashable {
    let id: JSON?
    let method: JSON
    var repetition = 0
  }

  let key: Key
  let json: JSON

  /// Reads JSON Lines. A batch gives its members.
  package static func all(in text: String, called name: String) throws -> [Message] {
    let lines = text.utf8.split(separator: 0x0A, omittingEmptySubsequences: false).enumerated()
    return numbered(
      try lines.filter { $0.element.contains { $0 > 0x20 } }.map { index, line in
        do { return try JSON(parsing: Array(line)) } catch {
          throw Failure(.badFile, "Line \(index + 1) of \(name) is not JSON: \(error).")
        }
      })
  }

  /// The method of each request, by the key of its reply. A test may well send lines that are not JSON.
  static func methods(ofRequests text: String) -> [Key: String] {
    let requests = text.utf8.split(separator: 0x0A).compactMap { try? JSON(parsing: Array($0)) }
    return numbered(requests).reduce(into: [:]) { $0[$1.key] = $1.json["method"].string }
  }

  private static func numbered(_ lines: [JSON]) -> [Message] {
    var counts: [Key: Int] = [:]
    return lines.flatMap { $0.array ?? [$0] }.map { json in
      var key = Key(
        id: json.member("id"), method: json.member("id") == nil ? json["method"] : .null)
      counts[key, default: -1] += 1
      key.repetition = counts[key] ?? 0
      return Message(key: key, json: json)
    }
  }
}
