import Basics
import JSON
import Synchronization

/// How a method runs.
package enum Handler<Result: Sendable>: Sendable {
  /// On the reader, so it must not block.
  case immediate(@Sendable (Call) throws -> Result)
  /// In a lane, after every earlier request there and in those that it also holds.
  case inTurn(Lane, alsoHolding: [Lane] = [], @Sendable (Call) throws -> Result)
  /// As `inTurn`, but its work is made on the reader, with an offer that an earlier request may take through
  /// `Lane.claimOffer`.
  case offering(
    in: Lane, @Sendable (Call) throws -> (offer: any Sendable, work: @Sendable () throws -> Result))
  /// As a task with a turn in each lane, which it uses through `RequestContext.inTurn`. Until it has used a
  /// turn, or ended, later requests in that lane wait.
  case task(turns: [Lane], @Sendable (Call) async throws -> Result)

  fileprivate var takesTurns: Bool { if case .immediate = self { false } else { true } }

  fileprivate var reservation: RequestContext.Reservation {
    switch self {
    case .immediate: .separate([])
    case .inTurn(let lane, let others, _): .joint(lane, alsoHolding: others)
    case .offering(let lane, _): .joint(lane, alsoHolding: [])
    case .task(let lanes, _): .separate(lanes)
    }
  }

  fileprivate func encoding(with encode: @escaping @Sendable (Result) -> JSON) -> Handler<JSON> {
    switch self {
    case .immediate(let run): .immediate { encode(try run($0)) }
    case .inTurn(let lane, let others, let run):
      .inTurn(lane, alsoHolding: others) { encode(try run($0)) }
    case .offering(let lane, let make):
      .offering(in: lane) { call in
        let (offer, work) = try make(call)
        return (offer, { encode(try work()) })
      }
    case .task(let lanes, let run): .task(turns: lanes) { encode(try await run($0)) }
    }
  }
}

/// A method, declared once. Dispatch, validation, OpenRPC and MCP all come from this.
package final class Method: Sendable {
  /// What calling it does to the user's data; MCP hosts are told.
  package enum Effect: Sendable {
    case reads
    /// Adds something, and a repeat adds it again.
    case adds
    /// Adds something unless it is there.
    case addsOnce
    /// Overwrites or removes something; a repeat changes nothing more.
    case replaces
    /// Overwrites or removes something, and a repeat does so to something else.
    case reverts
    /// Overwrites or removes what another machine has, and a repeat changes nothing more.
    case exchanges
    /// Chooses who else gets the user's data, and so is no MCP tool.
    case sendsElsewhere
    /// Destroys what cannot be brought back, and so is no MCP tool.
    case destroys
    /// Concerns the connection rather than the data, and so is no MCP tool.
    case controlsSession
  }

  /// A class, since each request holds it.
  package final class Body: Sendable {
    package let parameters: Parameters
    let handler: Handler<JSON>
    let reservation: RequestContext.Reservation
    let limiter: ConcurrencyLimiter

    fileprivate init(parameters: Parameters, handler: Handler<JSON>, maxConcurrency: Int) {
      self.parameters = parameters
      self.handler = handler
      reservation = handler.reservation
      limiter = ConcurrencyLimiter(maxConcurrency: maxConcurrency)
    }
  }

  package let name: String
  package let summary: String
  package let details: String?
  package let effect: Effect
  package let usesNetwork: Bool
  let errors: [Failure.Kind]
  /// The JSON text of an example's parameters.
  let example: String
  package let describeResult: @Sendable (Definitions) -> JSON
  private let build: @Sendable () -> Body
  private let built = Mutex<Body?>(nil)

  /// `result` and `declare` are evaluated on first use, which keeps them out of start-up.
  /// `errors` lists those of its own; any method may fail with the general ones.
  /// `maxConcurrency` requests may be in their `throttled` work at one time.
  package init<Result>(
    _ name: String, _ summary: String, details: String? = nil, effect: Effect,
    usesNetwork: Bool = false, errors: [Failure.Kind] = [], example: String = "{}",
    maxConcurrency: Int = 256,
    result: @autoclosure @escaping @Sendable () -> Schema<Result>,
    declare: @escaping @Sendable (inout Parameters) -> Handler<Result>
  ) {
    self.name = name
    self.summary = summary
    self.details = details
    self.example = example
    self.effect = effect
    self.usesNetwork = usesNetwork
    self.errors =
      errors
      + (usesNetwork ? [.network, .service, .rateLimited, .urlRefused, .missingDependency] : [])
    describeResult = { result().describe($0) }
    build = {
      var parameters = Parameters()
      let handler = declare(&parameters).encoding(with: result().encode)
      if effect == .reads, handler.takesTurns { parameters.snapshot() }
      return Body(parameters: parameters, handler: handler, maxConcurrency: maxConcurrency)
    }
  }

  var isTool: Bool { ![.controlsSession, .destroys, .sendsElsewhere].contains(effect) }

  package var writes: Bool { effect != .reads && effect != .controlsSession }

  package var body: Body {
    built.withLock { built in
      let body = built ?? build()
      built = body
      return body
    }
  }
}
