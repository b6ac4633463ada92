import Basics
import BookModel
import JSON

/// What the user has said that a table's columns hold.
package struct ColumnMap: Sendable, Equatable {
  /// The names of what a column can hold.
  package static var fields: [String] {
    TableLayout.spreadsheet.columns.compactMap(\.field).uniqued { $0 }
  }

  /// By a header, or a column's number from 1. Nil leaves the column out.
  private(set) var entries: [String: String?] = [:]

  init() {}

  /// A field may also go by any header that stands for it, as `authors` does by `author`.
  package init(_ json: JSON) throws {
    for member in json.members ?? [] {
      guard !member.value.isNull else {
        entries[member.key] = .some(nil)
        continue
      }
      let name = member.value.string?.keyword
      let columns = TableLayout.spreadsheet.columns
      guard
        let field =
          (columns.first { $0.field?.keyword == name }
          ?? columns.first { $0.names.contains { $0.keyword == name } })?.field
      else {
        throw Failure.invalidParameter(
          "columns",
          "\(member.value.excerpt.text) is not what a column can hold. Give null, or one of \(Self.fields.joined(separator: ", "))."
        )
      }
      entries[member.key] = field
    }
  }

  package var json: JSON { .object(entries.sorted { $0.key < $1.key }.map { .init($0, JSON($1)) }) }

  var isEmpty: Bool { entries.isEmpty }
  var hasOnlyNumbers: Bool { !isEmpty && entries.keys.allSatisfy { Int($0) != nil } }

  func overriding(_ other: ColumnMap) -> ColumnMap {
    var map = self
    let own = Set(entries.keys.map(\.keyword))
    for (key, field) in other.entries where !own.contains(key.keyword) {
      map.entries[key] = .some(field)
    }
    return map
  }

  /// By a column's index, what it holds.
  func places(in header: [String]) -> [Int: String?] {
    let pairs = entries.sorted { $0.key < $1.key }.compactMap { key, field in
      Self.index(of: key, in: header).map { ($0, field) }
    }
    return Dictionary(pairs) { first, _ in first }
  }

  static func index(of key: String, in header: [String]) -> Int? {
    header.firstIndex { $0.trimmed == key.trimmed } ?? header.firstIndex {
      $0.keyword == key.keyword && !key.keyword.isEmpty
    }
      ?? Int(key).flatMap { $0 > 0 && $0 <= header.count ? $0 - 1 : nil }
  }
}

/// A `ColumnMap` with enough of its file to know that again, wherever it is and however it has grown.
package struct RememberedColumns: Sendable, Equatable {
  /// Zero until it is saved.
  package var id = 0
  let map: ColumnMap
  /// A hash of the file's name.
  private let name: Int
  /// Hashes of its first long cells.
  private let sample: [Int]

  package init(_ json: JSON, id: Int) {
    self.id = id
    map = (try? ColumnMap(json["columns"])) ?? ColumnMap()
    name = json["name"].int ?? 0
    sample = json["sample"].array?.compactMap(\.int) ?? []
  }

  private init(id: Int, map: ColumnMap, name: Int, sample: [Int]) {
    self.id = id
    self.map = map
    self.name = name
    self.sample = sample
  }

  package var json: JSON {
    ["columns": map.json, "name": .integer(name), "sample": .array(sample.map(JSON.integer))]
  }

  /// The map for the tables in `files`: the one that is `given`, over one that was given for them before. Nil if
  /// there is neither. An empty map forgets the earlier one.
  init?(given: ColumnMap?, known: [RememberedColumns], for files: [TextFile], at path: String)
    throws
  {
    guard given != nil || !known.isEmpty else { return nil }
    func hash(_ text: String) -> Int { Int(StableHash(text.keyword).mixed >> 32) }
    let lines = try files.prefix(20).map {
      String(utf8: try $0.piece(at: $0.start).text).pieces(between: "\r\n")
    }
    func cells(_ lines: some Sequence<String>) -> [String] {
      lines.flatMap { $0.pieces(between: ",;\t|\"") }
    }
    let held = Set(cells(lines.joined()).map(hash))
    let name = hash(path.fileName)
    let former = known.last { old in
      let named = old.map.entries.keys.filter { Int($0) == nil }
      return !old.sample.isEmpty
        && old.sample.count(where: held.contains) * 3 >= old.sample.count * 2
        || old.name == name && !named.isEmpty && cells(named).map(hash).allSatisfy(held.contains)
    }
    guard
      let map = given?.isEmpty == true
        ? former.map({ _ in ColumnMap() })
        : given?.overriding(former?.map ?? ColumnMap()) ?? former?.map
    else { return nil }
    // Other files may have the same header, and the same short words such as "read".
    let telling = cells(lines.flatMap { $0.dropFirst(map.hasOnlyNumbers ? 0 : 1).prefix(30) })
      .filter { $0.utf8.count >= 4 && Int($0) == nil && Vocabulary.status($0) == nil }
    self.init(
      id: former?.id ?? 0, map: map, name: name,
      sample: Array(telling.map(hash).uniqued { $0 }.prefix(64)))
  }
}
