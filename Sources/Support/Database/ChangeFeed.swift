import Synchronization

package enum Topic: String, Sendable, CaseIterable {
  case books, notes, cities, settings
}

/// Tells a subscriber of every commit: ours at once, and those of other processes by polling.
///
/// Each commit adds one to its topics in the `revision` table. Whatever part of that count is not
/// ours is another process's.
package final class ChangeFeed: Sendable {
  package typealias Listener = @Sendable (Topic, _ ids: [Int]?) -> Void

  private struct State {
    var topics: Set<Topic> = []
    var listener: Listener?
    var ownCommits: [Topic: Int] = [:]
    var foreignCommits: [Topic: Int] = [:]
  }

  private let state = Mutex(State())

  /// Counts before the commit, so that a poll never takes our own change for another's.
  func count(_ transaction: Transaction) throws -> [Topic] {
    let topics = Array(transaction.changed.keys)
    for topic in topics {
      try transaction.db.run(
        "UPDATE revision SET commits = commits + 1 WHERE topic = \(topic.rawValue)")
    }
    state.withLock { for topic in topics { $0.ownCommits[topic, default: 0] += 1 } }
    return topics
  }

  func uncount(_ topics: [Topic]) {
    state.withLock { for topic in topics { $0.ownCommits[topic, default: 0] -= 1 } }
  }

  func announce(_ transaction: Transaction) {
    let (topics, listener) = state.withLock { ($0.topics, $0.listener) }
    for topic in Topic.allCases where topics.contains(topic) {
      if let ids = transaction.changed[topic] { listener?(topic, ids?.sorted()) }
    }
  }

  func listen(to topics: Set<Topic>, _ listener: @escaping Listener) {
    state.withLock {
      $0.topics = topics
      $0.listener = listener
    }
  }

  /// Reports the topics that another process has changed since the last call.
  func poll(_ database: Database) throws {
    let commits = try database.read { db in
      try db.all("SELECT topic, commits FROM revision") { ($0.string(0), $0.int(1)) }
    }
    let (changed, listener) = state.withLock { state in
      var changed: [Topic] = []
      for (name, count) in commits {
        guard let topic = Topic(rawValue: name) else { continue }
        let foreign = count &- state.ownCommits[topic, default: 0]
        guard foreign > state.foreignCommits[topic, default: .min] else { continue }
        state.foreignCommits[topic] = foreign
        if state.topics.contains(topic) { changed.append(topic) }
      }
      return (changed, state.listener)
    }
    for topic in changed { listener?(topic, nil) }
  }
}
