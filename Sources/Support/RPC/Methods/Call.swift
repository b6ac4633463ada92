import Basics
import JSON
import Synchronization

/// One request in progress, as its handler sees it.
package final class Call: Sendable {
  package let context: RequestContext
  /// Nil for a call made in process.
  package let client: (any Client)?
  private let params: JSON
  private let body: Method.Body
  private let task = Mutex<Task<Void, Never>?>(nil)

  /// Checks the parameters, and then takes the request's turns: `start` must follow.
  package init(
    _ method: Method, params: JSON, activity: Activity, client: (any Client)?,
    fileAccess: FileAccess = .unrestricted
  ) throws {
    self.params = params
    self.client = client
    body = method.body
    try body.parameters.validate(params)
    context = RequestContext(
      name: method.name, activity: activity,
      reserving: params[Parameters.snapshotName].bool == true ? .snapshot : body.reservation,
      backpressure: .init(limiter: body.limiter, output: client), fileAccess: fileAccess)
  }

  package subscript<Value>(parameter: Parameter<Value>) -> Value {
    get throws { try parameter.read(params) }
  }

  /// Sets the fields of `root` that the request gives.
  package func apply<Root>(_ fields: FieldParameters<Root>, to root: inout Root) throws {
    try fields.apply(params, to: &root)
  }

  /// A parameter as it was sent.
  package func json(named name: String) -> JSON { params[name] }

  /// The fields that the request names, each with whether it is null.
  package func given<Root>(_ fields: FieldParameters<Root>) -> [String: Bool] {
    fields.given(in: params)
  }

  /// `finish` is called once, when the client has room for the outcome, and must not block.
  package func start(finish: @escaping @Sendable (Result<JSON, any Error>) -> Void) {
    if let message = body.parameters.progressMessage { context.activity.report(message, done: 0) }
    switch body.handler {
    case .immediate(let run):
      finish(Result { try run(self) })
    case .inTurn(_, _, let run):
      context.runInTurn({ try run(self) }, finish: finish)
    case .offering(_, let make):
      do {
        let (offer, work) = try make(self)
        context.runInTurn(work, offering: offer, finish: finish)
      } catch { context.runInTurn({ throw error }, finish: finish) }
    case .task(_, let run):
      task.withLock { task in
        task = Background.run {
          let result = await Result(awaiting: { try await run(self) })
          self.context.giveUpAllTurns()
          await self.client?.room()
          finish(result)
        }
      }
    }
  }

  package func cancel() {
    context.cancel()
    cancelNetworkWork()
  }

  /// Ends whatever the handler awaits, except its turns.
  package func cancelNetworkWork() { task.withLock { $0 }?.cancel() }
}
