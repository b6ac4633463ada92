import Basics
import JSON

/// A record's members by name, each in its one spelling. Empty ones are left out.
typealias Members = [String: JSON]

/// Why a file cannot be used. It is then neither applied nor overwritten.
struct UnreadableFile: Error {
  let reason: String
}

/// One record's JSON. A sync patches it, so members that this version does not know survive.
struct RecordFile {
  private static let stampsName = "edited"

  private(set) var members: Members = [:]

  init() {}

  init(bytes: [UInt8]) throws(UnreadableFile) {
    let json: JSON
    do {
      json = try JSON(parsing: bytes, maxValues: Limits.messageValues)
    } catch {
      throw UnreadableFile(reason: "It is not JSON: \(error).")
    }
    guard let list = json.members else { throw UnreadableFile(reason: "It is not a JSON object.") }
    members = Members(list.map { ($0.key, $0.value) }) { $1 }
  }

  subscript(name: String) -> JSON { members[name] ?? .null }

  /// When each field that the user has set by hand was set.
  var handEdits: [String: Instant] {
    let stamps = self[Self.stampsName].members ?? []
    return Dictionary(stamps.compactMap { each in each.value.instant.map { (each.key, $0) } }) {
      $1
    }
  }

  mutating func set(_ name: String, to value: JSON?, byHandAt time: Instant? = nil) {
    members[name] = value
    guard time != nil || members[Self.stampsName] != nil else { return }
    let stamps =
      (self[Self.stampsName].members ?? []).filter { $0.key != name }
      + (time.map { [JSON.Member(name, .string($0.iso8601))] } ?? [])
    members[Self.stampsName] = stamps.isEmpty ? nil : .object(stamps)
  }

  var text: String { JSON.object(members.map(JSON.Member.init)).fileText }
}

/// Some files of one commit.
struct RecordFiles: Sendable {
  enum Place: Sendable {
    case bytes(Range<Int>)
    case notAFile, tooLarge
  }

  private var places: [RecordName: Place] = [:]
  private var spool: Spool?

  init() {}

  init(places: [RecordName: Place], in spool: Spool) {
    self.places = places
    self.spool = spool
  }

  func has(_ name: RecordName) -> Bool { places[name] != nil }

  func size(of name: RecordName) -> Int {
    if case .bytes(let range) = places[name] { range.count } else { 0 }
  }

  func names(of kind: RecordName.Kind) -> [RecordName] {
    places.keys.filter { $0.kind == kind }.sorted()
  }

  /// Nil when the commit has no such file.
  func file(_ name: RecordName) throws -> RecordFile? {
    switch places[name] {
    case nil: return nil
    case .notAFile: throw UnreadableFile(reason: "It is not a plain file.")
    case .tooLarge: throw UnreadableFile.tooLarge
    case .bytes(let range): return try RecordFile(bytes: spool?.bytes(in: range) ?? [])
    }
  }
}

extension UnreadableFile {
  static let tooLarge = UnreadableFile(
    reason: "It is larger than \(Limits.describe(Limits.syncedFile)).")
}

extension JSON {
  /// With sorted keys, a member on each line, and a final newline.
  var fileText: String { sortingKeys.indentedText + "\n" }

  var sortingKeys: JSON {
    switch self {
    case .array(let items): .array(items.map(\.sortingKeys))
    case .object(let members):
      .object(
        members.map { Member($0.key, $0.value.sortingKeys) }
          .sorted { $0.key.utf8.lexicographicallyPrecedes($1.key.utf8) })
    default: self
    }
  }

  /// Applies `transform` to an object's members, or to those of each object in an array.
  func mappingParts(_ transform: ([Member]) throws -> [Member]) rethrows -> JSON {
    if let array {
      return .array(try array.map { try $0.members.map { .object(try transform($0)) } ?? $0 })
    }
    return try members.map { .object(try transform($0)) } ?? self
  }
}

extension Members {
  /// The names under which the two have different values.
  func names(differingFrom other: Members) -> Set<String> {
    Set(keys).union(other.keys).filter { self[$0] != other[$0] }
  }
}
