import Basics
import JSON
import Synchronization

/// Reads requests, starts each in its turn, and sends the replies.
package final class Server: Client {
  package struct Options: Sendable {
    /// One request at a time, each to its end.
    package var isSequential = false
    /// Leaves out what depends on timing: every progress report but the first.
    package var isRepeatable = false
    /// Adds to a failure what this protocol's client can do about it.
    package var wording: @Sendable (Failure) -> Failure = { $0 }

    package init() {}
  }

  private let dialect: any Dialect
  private let options: Options
  private let output: Int32
  private let outbox: Outbox
  private let onOutputClosed: @Sendable () -> Void
  private let inFlight = Mutex<[ObjectIdentifier: (id: JSON?, call: Call)]>([:])
  private let outgoing = OutgoingRequests()
  private let isStopping = Atomic(false)

  /// `onOutputClosed` is called when the client stops listening, and should end the process.
  package init(
    dialect: any Dialect, options: Options, output: Int32,
    onOutputClosed: @escaping @Sendable () -> Void
  ) {
    self.dialect = dialect
    self.options = options
    self.output = output
    self.onOutputClosed = onOutputClosed
    outbox = Outbox(descriptor: output, onClosed: onOutputClosed)
  }

  /// Serves until the input ends or `endSession` is called, and all accepted work is answered.
  package func serve(input descriptor: Int32) {
    var input = MessageInput(descriptor: descriptor, watching: output)
    var deframer = Deframer()
    var unread: ArraySlice<UInt8> = []
    while !isStopping.load(ordering: .relaxed) {
      var frame = deframer.next(from: &unread)
      if frame == nil {
        switch input.next() {
        case .bytes(let bytes): unread = bytes
        case .outputClosed: return onOutputClosed()
        case .end:
          frame = deframer.finish()
          endSession()
        }
      }
      guard let frame else { continue }
      if deframer.framing == .headers { outbox.use(.headers) }
      accept(frame)
      outbox.waitUntilMoreIsWelcome()
    }
    outgoing.end()
    if dialect.cancelsNetworkWorkAtEnd {
      for entry in inFlight.withLock({ Array($0.values) }) { entry.call.cancelNetworkWork() }
    }
    outbox.waitUntilWritten()
  }

  package func endSession() { isStopping.store(true, ordering: .relaxed) }

  package func notify(_ method: String, _ params: JSON) {
    let message: JSON = ["jsonrpc": "2.0", "method": .string(method), "params": params]
    outbox.send(message.bytes)
  }

  /// The reply is read like any message, so a sequential server, which reads nothing while a request
  /// runs, cannot ask.
  package func request(_ method: String, _ params: JSON) async throws -> JSON {
    guard !options.isSequential else {
      throw Failure(.invalidRequest, "The client cannot be asked anything under --sequential.")
    }
    return try await outgoing.perform { id in
      let message: JSON = [
        "jsonrpc": "2.0", "id": .integer(id), "method": .string(method), "params": params,
      ]
      outbox.send(message.bytes)
    }
  }

  package func waitForRoom() { outbox.waitForRoom() }
  package func room() async { await outbox.room() }

  private func accept(_ frame: Deframer.Frame) {
    switch frame {
    case .malformed(let problem):
      refuse(Failure(.parseError, "The message cannot be read: \(problem)."))
    case .oversized(let start):
      let failure = Failure.limitExceeded(
        "The message is larger than \(Limits.describe(Limits.message)). Send less at once.",
        limit: Limits.message)
      do { refuse(failure, in: try JSON(parsing: start, maxValues: Limits.messageValues)) } catch {
        refuse(failure, in: error.membersRead)
      }
    case .message(let bytes):
      do {
        accept(try JSON(parsing: bytes, maxValues: Limits.messageValues), size: bytes.count)
      } catch {
        guard let limit = error.limit else {
          return refuse(Failure(.parseError, "The message is not valid JSON: \(error)."))
        }
        refuse(
          .limitExceeded("The message is \(error.problem).", limit: limit),
          in: error.membersRead)
      }
    }
  }

  private func accept(_ message: JSON, size: Int) {
    guard let members = message.array else {
      return dispatch(message, size: size, to: .alone(outbox))
    }
    guard !members.isEmpty else {
      return refuse(Failure(.invalidRequest, "A batch must hold at least one request."))
    }
    guard members.count <= Limits.batchRequests else {
      return refuse(
        .limitExceeded(
          "A batch may hold \(Limits.batchRequests) requests, not \(members.count). Split it.",
          limit: Limits.batchRequests))
    }
    let batch = Batch(count: members.count, outbox: outbox)
    for (index, member) in members.enumerated() {
      dispatch(member, size: size / members.count, to: .batch(batch, index: index))
    }
  }

  private func refuse(
    _ failure: Failure, in message: JSON = .null, to destination: ReplyTarget? = nil
  ) {
    let id = Request.readableID(in: message) ?? dialect.unknownID
    (destination ?? .alone(outbox)).deliver { _ in
      Response.error(failure.json).message(id: id).bytes
    }
  }

  private func dispatch(_ message: JSON, size: Int, to destination: ReplyTarget) {
    let request: Request
    do { request = try Request(message) } catch {
      if outgoing.receive(message) { return destination.deliver { _ in nil } }
      return refuse(error, in: message, to: destination)
    }
    if let id = request.id, !dialect.accepts(id: id) {
      let failure = Failure(.invalidRequest, "A request's 'id' must be a string or an integer.")
      return refuse(failure, to: destination)
    }
    Log.note("\(request.method.excerpt), id \(request.id?.excerpt.text ?? "none")")
    do {
      switch try dialect.action(for: request) {
      case .respond(let response):
        respond(response, to: request.id, at: destination)
      case .cancel(let id):
        let calls = inFlight.withLock { $0.values.filter { $0.id == id }.map(\.call) }
        for call in calls { call.cancel() }
        respond(.result([:]), to: request.id, at: destination)
      case .call(let invocation):
        start(invocation, id: request.id, size: size, to: destination)
        if options.isSequential { outbox.waitUntilAnswered() }
      }
    } catch {
      respond(.error(Failure(error).json), to: request.id, at: destination)
    }
  }

  private func start(_ invocation: Invocation, id: JSON?, size: Int, to destination: ReplyTarget) {
    let (activity, throttle) = activity(for: invocation)
    let call: Call
    do {
      call = try Call(
        invocation.method, params: invocation.params, activity: activity, client: self,
        fileAccess: invocation.fileAccess(self))
    } catch {
      return respond(invocation.respond(.failure(Failure(error))), to: id, at: destination)
    }
    outbox.beginRequest(bytes: size)
    inFlight.withLock { $0[ObjectIdentifier(call)] = (id, call) }
    call.start { [self] outcome in
      throttle?.close()
      inFlight.withLock { $0[ObjectIdentifier(call)] = nil }
      let isAnswered = dialect.answersCancelledRequests || !activity.isCancelled
      respond(
        invocation.respond(outcome.mapError { options.wording(Failure($0)) }),
        to: isAnswered ? id : nil,
        at: destination, hasChangedData: invocation.method.writes && (try? outcome.get()) != nil)
      outbox.endRequest(bytes: size)
    }
  }

  private func activity(for invocation: Invocation) -> (Activity, ProgressThrottle?) {
    guard let notification = invocation.progress else { return (Activity(), nil) }
    let throttle = ProgressThrottle(passesOnlyFirst: options.isRepeatable)
    let activity = Activity { [self] progress in
      // A client that is behind with its reading has no use for more reports.
      guard progress.done == 0 || outbox.hasRoom else { return }
      throttle.ifDue {
        if let (method, params) = notification(progress) { notify(method, params) }
      }
    }
    return (activity, throttle)
  }

  /// A notification, which has no id, gets no reply.
  private func respond(
    _ response: Response, to id: JSON?, at destination: ReplyTarget, hasChangedData: Bool = false
  ) {
    if case .error(let error) = response { Log.note("error: \(error["message"].string ?? "")") }
    let bytes = id.map { response.message(id: $0).bytes }
    destination.deliver { room in
      guard let bytes, bytes.count > room else { return bytes }
      let failure: Failure = hasChangedData ? .resultTooLarge : .replyTooLarge
      return Response.error(failure.json).message(id: id).bytes
    }
  }
}
