import Basics
import Synchronization

/// What the work of one request needs to know of it: its name, its progress, and its turns.
///
/// All of a request's turns are taken at once, when its context is made, and there is no way to take
/// another. So every lane has requests in the same order, a request only ever waits for earlier
/// ones, and no two can wait for each other.
package final class RequestContext: Sendable {
  /// Which turns to take.
  package enum Reservation: Sendable {
    /// A turn in each lane, to be used one by one through `inTurn`.
    case separate([Lane])
    /// One turn that holds all these lanes, to be used through `runInTurn`.
    case joint(Lane, alsoHolding: [Lane])
    /// None: whatever would run in a turn runs now, on the last commit.
    case snapshot
  }

  /// What keeps a flood of requests from filling the memory.
  package struct Backpressure: Sendable {
    let limiter: ConcurrencyLimiter
    let output: (any Output)?

    /// `limiter` is shared by the requests of one method.
    package init(limiter: ConcurrencyLimiter, output: (any Output)?) {
      self.limiter = limiter
      self.output = output
    }
  }

  private struct State {
    var unused: [(lane: Lane, turn: Turn)] = []
    var all: [Turn] = []
    var savesWhenCancelled = false
  }

  /// Makes taking the turns of one request a single step, whichever threads requests come from.
  private static let arrivals = Mutex(())

  package let name: String
  package let activity: Activity
  package let fileAccess: FileAccess
  package let isSnapshot: Bool
  private let backpressure: Backpressure?
  private let state: Mutex<State>

  package init(
    name: String, activity: Activity, reserving reservation: Reservation,
    backpressure: Backpressure? = nil, fileAccess: FileAccess = .unrestricted
  ) {
    self.fileAccess = fileAccess
    self.name = name
    self.activity = activity
    self.backpressure = backpressure
    isSnapshot = if case .snapshot = reservation { true } else { false }
    let turns: [(lane: Lane, turn: Turn)] = Self.arrivals.withLock { _ in
      switch reservation {
      case .snapshot: []
      case .separate(let lanes): lanes.map { ($0, Turn(in: $0)) }
      case .joint(let lane, let others): [(lane, Turn(in: lane, alsoHolding: others))]
      }
    }
    state = Mutex(State(unused: turns, all: turns.map(\.turn)))
  }

  /// Runs all of a request's work in its joint turn, with no task. `finish` is called in the lane,
  /// or by whoever cancels the request first.
  package func runInTurn<Value>(
    _ work: @escaping @Sendable () throws -> Value, offering offer: (any Sendable)? = nil,
    finish: @escaping @Sendable (Result<Value, any Error>) -> Void
  ) {
    let turn = state.withLock { $0.unused.popLast()?.turn } ?? snapshotTurn()
    turn.fill(offering: offer) { [output = backpressure?.output] hasTurn in
      guard hasTurn else { return finish(.failure(Failure.cancelled)) }
      output?.waitForRoom()
      finish(Result(catching: work))
    }
  }

  /// Runs blocking work in the turn reserved in `lane`. `keepingTurn` goes on holding the lane for
  /// more work. Work that has started is waited for even after a cancellation, as it may commit.
  /// While it waits, an earlier request may take its `offer` through `Lane.claimOffer`.
  package func inTurn<Value: Sendable>(
    _ lane: Lane, keepingTurn: Bool = false, offering offer: (any Sendable)? = nil,
    _ work: @escaping @Sendable () throws -> Value
  ) async throws -> Value {
    if isSnapshot { return try await outOfTurn(work) }
    let turn =
      keepingTurn ? state.withLock { $0.unused.first { $0.lane === lane }?.turn } : take(lane)
    guard let turn else {
      throw Failure(.internalError, "\(name) used a turn that it does not have. Please report it.")
    }
    return try await run(work, in: turn, isLast: !keepingTurn, offering: offer)
  }

  /// Uses the turn in `lane` while the request gets on with something else.
  package func startInTurn<Value: Sendable>(
    _ lane: Lane, _ work: @escaping @Sendable () throws -> Value
  ) -> Promise<Value> {
    let outcome = Promise<Value>()
    Background.run {
      outcome.resolve(await Result(awaiting: { try await self.inTurn(lane, work) }))
    }
    return outcome
  }

  /// Runs blocking work that only reads, outside the order of requests.
  package func outOfTurn<Value: Sendable>(
    _ work: @escaping @Sendable () throws -> Value
  ) async throws -> Value {
    try await run(work, in: snapshotTurn(), isLast: true)
  }

  /// Runs long blocking work in `pool`, a lane in which no request reserves a turn, so that it holds
  /// up only work of its own kind. It must wait for no other request.
  package func outOfTurn<Value: Sendable>(
    in pool: Lane, _ work: @escaping @Sendable () throws -> Value
  ) async throws -> Value {
    try await run(work, in: snapshotTurn(in: pool), isLast: true)
  }

  /// Runs work that takes much memory, when few enough requests of this method are doing so and the
  /// client has read their replies. `work` may wait for a turn only if every request of this method
  /// starts that turn before it is admitted, since an earlier one may still be waiting here.
  package func throttled<Value>(_ work: () async throws -> Value) async throws -> Value {
    guard let backpressure else { return try await work() }
    return try await backpressure.limiter.run {
      await backpressure.output?.room()
      return try await work()
    }
  }

  /// Lets later requests in `lane` go ahead, once it is clear that there is nothing to do there.
  package func giveUpTurn(in lane: Lane) { take(lane)?.giveUp() }

  /// From now on a cancellation leaves the request its turns, so that it can save what it has done.
  /// Call it while holding them, or a cancelled request would still wait for those before it.
  package func keepTurnsWhenCancelled() { state.withLock { $0.savesWhenCancelled = true } }

  package func cancel() {
    activity.cancel()
    if losesTurns { giveUpAllTurns() }
  }

  private var losesTurns: Bool { activity.isCancelled && !state.withLock { $0.savesWhenCancelled } }

  /// Work that is waiting for its turn then fails as cancelled.
  package func giveUpAllTurns() {
    for turn in state.withLock({ $0.all }) { turn.giveUp() }
  }

  private func take(_ lane: Lane) -> Turn? {
    state.withLock { state in
      state.unused.firstIndex { $0.lane === lane }.map { state.unused.remove(at: $0).turn }
    }
  }

  /// It is filled at once, and its work waits for no request, so it cannot take part in a deadlock.
  private func snapshotTurn(in lane: Lane = .snapshots) -> Turn {
    let turn = Turn(in: lane)
    state.withLock { $0.all.append(turn) }
    return turn
  }

  private func run<Value: Sendable>(
    _ work: @escaping @Sendable () throws -> Value, in turn: Turn, isLast: Bool,
    offering offer: (any Sendable)? = nil
  ) async throws -> Value {
    if losesTurns { turn.giveUp() }
    return try await withCheckedThrowingContinuation { continuation in
      turn.fill(isLast: isLast, offering: offer) { hasTurn in
        guard hasTurn else { return continuation.resume(throwing: Failure.cancelled) }
        self.backpressure?.output?.waitForRoom()
        continuation.resume(with: Result(catching: work))
        // Otherwise the lane could pile up results faster than their tasks send them.
        Background.waitForQueuedWork()
      }
    }
  }
}
