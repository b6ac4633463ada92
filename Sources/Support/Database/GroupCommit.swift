import Basics
import Synchronization

/// A write that may share its commit, and so its sync, with those that are queued right behind it.
///
/// None has a result until the commit is on disk, and a commit that fails is the failure of all.
/// If one's own work fails or is cancelled, all are rolled back and each is made again alone. So
/// `body` may run twice, and must change nothing but the database.
package final class GroupCommit<Value: Sendable>: Sendable {
  private enum State {
    case waiting, mustRunAlone
    case done(Result<Value, any Error>)
  }

  /// Their results wait in memory for their replies. Far fewer would be slower, as each commit
  /// writes the pages of every index anew.
  private static var maxShared: Int { 256 }

  private let activity: Activity
  private let body: @Sendable (Transaction) throws -> Value
  private let state = Mutex(State.waiting)

  package init(_ activity: Activity, _ body: @escaping @Sendable (Transaction) throws -> Value) {
    self.activity = activity
    self.body = body
  }

  /// Makes the write, unless an earlier one has. `follower` gives those behind it by their position,
  /// from 0, and each that it gives must be asked for its result afterwards. `gathering` bounds the
  /// delay to the first reply, and the time that the lock is held.
  package func result(
    in database: Database, gathering: Duration = .milliseconds(100),
    follower: (_ position: Int) -> GroupCommit?
  ) throws -> Value {
    if case .waiting = state.withLock({ $0 }) {
      lead(in: database, gathering: gathering, follower: follower)
    }
    guard case .done(let result) = state.withLock({ $0 }) else {
      return try database.write(activity, body)
    }
    return try result.get()
  }

  private func lead(in database: Database, gathering: Duration, follower: (Int) -> GroupCommit?) {
    var group = [self]
    var values = [Value]()
    do {
      try database.commit(activity) { commit in
        let deadline = ContinuousClock.now + gathering
        values.append(try commit.write(activity, body))
        while group.count < Self.maxShared, .now < deadline, let next = follower(group.count - 1) {
          group.append(next)
          values.append(try commit.write(next.activity, next.body))
        }
      }
      for (write, value) in zip(group, values) {
        write.state.withLock { $0 = .done(.success(value)) }
      }
    } catch {
      let concernsAll = group.count == 1 || values.count == group.count
      for write in group {
        write.state.withLock { $0 = concernsAll ? .done(.failure(error)) : .mustRunAlone }
      }
    }
  }
}
