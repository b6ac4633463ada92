import Basics
import BookFormats
import JSON

/// One place where a reply is not what was expected.
package struct Difference: Sendable, Equatable {
  /// The request's. Nil for a notification.
  package let id: JSON?
  package let method: String?
  /// Such as `result.books[0].title`, and empty for the whole message.
  package let key: String
  /// Nil where there is no such key or message.
  package let expected, actual: JSON?
}

/// How closely replies must keep to those expected. The order of keys and the paths of the data
/// folder never count.
package enum Comparison: Sendable {
  case exact
  /// Allows what a later version may do: add keys, reword messages and have another number.
  case compatible

  private typealias Found = (key: String, expected: JSON?, actual: JSON?)

  package func differences(_ expected: [Message], _ actual: [Message], requests: String)
    -> [Difference]
  {
    let methods = Message.methods(ofRequests: requests)
    let old = Self.byKey(expected)
    let new = Self.byKey(actual)
    return (expected + actual).map(\.key).uniqued { $0 }.flatMap { key in
      let method = key.method.string ?? methods[key]
      var found = compare(old[key], new[key], at: "", method: method)
      // An error in place of a result is one difference, and not a key lost and another gained.
      if let old = old[key], let new = new[key], old["error"].isNull != new["error"].isNull {
        found = [("", old, new)]
      }
      return found.map {
        Difference(
          id: key.id, method: method, key: $0.key, expected: $0.expected, actual: $0.actual)
      }
    }
  }

  private static func byKey(_ messages: [Message]) -> [Message.Key: JSON] {
    messages.reduce(into: [:]) { $0[$1.key] = $1.json }
  }

  private func compare(_ old: JSON?, _ new: JSON?, at key: String, method: String?) -> [Found] {
    switch (old, new) {
    case (.object(let before)?, .object(let after)?):
      let names = (self == .exact ? before + after : before).map(\.key).uniqued { $0 }
      return names.flatMap {
        compare(
          old?.member($0), new?.member($0), at: key.isEmpty ? $0 : "\(key).\($0)", method: method)
      }
    case (.array(let before)?, .array(let after)?):
      return (0..<max(before.count, after.count)).flatMap {
        compare(
          before.dropFirst($0).first, after.dropFirst($0).first, at: "\(key)[\($0)]", method: method
        )
      }
    case (.string(let before)?, .string(let after)?):
      if before.utf8.elementsEqual(after.utf8) || Self.isPath(before, called: after) { return [] }
      guard self == .compatible else { break }
      if key.hasSuffix(".message") || method == "serverInfo" && key == "result.version" {
        return []
      }
      if method == "exportBooks", key == "result.text", let before = Self.records(in: before),
        let after = Self.records(in: after)
      {
        return compare(before, after, at: key, method: nil)
      }
    case (let old?, let new?):
      // Tools such as jq write 4.0 as 4.
      let isSameNumber =
        old.double != nil && old.double == new.double && (old.int == nil || old.int == new.int)
      if old == new || isSameNumber
        || self == .compatible && method == "serverInfo" && key == "result.schemaVersion"
      {
        return []
      }
    default: break
    }
    return [(key, old, new)]
  }

  /// Replies that were saved with `>` have the paths of that run, where ours have `$DATA` or `$HERE`.
  private static func isPath(_ path: String, called name: String) -> Bool {
    [Sandbox.dataName, Sandbox.folderName].contains {
      name.hasPrefix($0) && path.hasPrefix("/") && path.hasSuffix(name.dropFirst($0.count))
    }
  }

  /// An export in JSON or in Almanac's CSV, whose books gain fields as replies do.
  private static func records(in export: String) -> JSON? {
    guard export.hasPrefix("title,") else { return try? JSON(parsing: export) }
    guard let file = try? TextFile(bytes: Array(export.utf8)) else { return nil }
    var reader = CSVReader(file, separator: UInt8(ascii: ","))
    var rows = [[String]]()
    while let row = try? reader.next() { rows.append(row.cells) }
    return .array(rows.dropFirst().map { .object(zip(rows[0], $0).map { .init($0, .string($1)) }) })
  }
}
