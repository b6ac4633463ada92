import AlmanacCore
import JSON
import Synchronization

/// One request in progress, as its handler sees it.
package final class Call: Sendable {
  private struct State {
    var reserved: [(lane: Lane, turn: Turn)] = []
    var turns: [Turn] = []
    var task: Task<Void, Never>?

    mutating func takeReservedTurn(in lane: Lane) -> Turn? {
      reserved.firstIndex { $0.lane === lane }.map { reserved.remove(at: $0).turn }
    }
  }

  package let activity: Activity
  package let server: Server
  private let params: JSON
  private let state = Mutex(State())

  init(params: JSON, activity: Activity, server: Server) {
    (self.params, self.activity, self.server) = (params, activity, server)
  }

  package subscript<Value>(parameter: Parameter<Value>) -> Value {
    get throws { try parameter.read(params) }
  }

  /// Sets the fields of `root` that the request gives.
  package func apply<Root>(_ fields: FieldParameters<Root>, to root: inout Root) throws {
    try fields.apply(params, to: &root)
  }

  /// Runs blocking work in `lane`: in the place reserved on arrival, or else at the back.
  /// Work that has started is waited for even when the request is cancelled, as it may commit.
  /// `keepingTurn` goes on holding the lane for a second piece of work.
  package func inTurn<Value: Sendable>(
    _ lane: Lane, keepingTurn: Bool = false, _ work: @escaping @Sendable () throws -> Value
  ) async throws -> Value {
    let turn = state.withLock { state in
      let reserved = state.takeReservedTurn(in: lane)
      let turn = reserved ?? Turn(in: lane)
      if reserved == nil { state.turns.append(turn) }
      if keepingTurn { state.reserved.append((lane, turn)) }
      return turn
    }
    if activity.isCancelled { turn.giveUp() }
    return try await withCheckedThrowingContinuation { continuation in
      turn.fill(isLast: !keepingTurn) { hasTurn in
        continuation.resume(with: hasTurn ? Result(catching: work) : .failure(Failure.cancelled))
      }
    }
  }

  /// Lets later requests in `lane` go ahead, once the handler knows that it has nothing to do there.
  package func giveUpTurn(in lane: Lane) {
    state.withLock { $0.takeReservedTurn(in: lane) }?.giveUp()
  }

  /// Called by the reader, because tasks do not start in the order they were made.
  func start(
    _ handler: Handler<JSON>, finish: @escaping @Sendable (Result<JSON, any Error>) -> Void
  ) {
    switch handler {
    case .immediate(let run):
      finish(Result { try run(self) })
    case .inTurn(let lane, let others, let run):
      let turn = Turn(in: lane, alsoHolding: others)
      state.withLock { $0.turns = [turn] }
      turn.fill { hasTurn in
        finish(hasTurn ? Result { try run(self) } : .failure(Failure.cancelled))
      }
    case .task(let lanes, let run):
      state.withLock { state in
        state.reserved = lanes.map { ($0, Turn(in: $0)) }
        state.turns = state.reserved.map(\.turn)
        state.task = Background.run {
          let result = await Result(awaiting: { try await run(self) })
          self.giveUpTurns()
          finish(result)
        }
      }
    }
  }

  func cancel() {
    activity.cancel()
    giveUpTurns()
    cancelNetworkWork()
  }

  /// Ends whatever the handler awaits, except its turns.
  func cancelNetworkWork() { state.withLock { $0.task }?.cancel() }

  private func giveUpTurns() {
    for turn in state.withLock({ $0.turns }) { turn.giveUp() }
  }
}
