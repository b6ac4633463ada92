import JSON

/// The numbers that never go back, even at a restore, so that an id cannot come to name another record.
struct Counters {
  private static let topicPrefix = "commits "
  private var values: [String: Int] = [:]

  init() {}

  init(in db: Connection) throws {
    try db.forEach(
      "SELECT name, seq FROM sqlite_sequence UNION ALL SELECT \(Self.topicPrefix) || topic, commits FROM revision"
    ) {
      values[$0.string(0)] = $0.int(1)
    }
  }

  init(_ json: JSON) { for member in json.members ?? [] { values[member.key] = member.value.int } }

  var json: JSON { .object(values.sorted(by: <).map { .init($0.key, .integer($0.value)) }) }

  var lastChange: Int { values["change"] ?? 0 }

  func raised(to other: Counters) -> Counters {
    var raised = self
    raised.values.merge(other.values, uniquingKeysWith: max)
    return raised
  }

  /// Every topic gets one more commit, which its subscribers then hear of.
  func write(to db: Connection) throws {
    try db.run("DELETE FROM sqlite_sequence")
    for (name, value) in values.sorted(by: <) {
      try db.run(
        name.hasPrefix(Self.topicPrefix)
          ? "UPDATE revision SET commits = \(value &+ 1) WHERE \(Self.topicPrefix) || topic = \(name)"
          : "INSERT INTO sqlite_sequence VALUES (\(name), \(value))")
    }
  }
}
