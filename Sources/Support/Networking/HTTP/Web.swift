import Basics

/// Calls services within their rate limits, with retries and a deadline.
package final class Web: Sendable {
  package struct Configuration: Sendable {
    package var userAgent = "Almanac"
    package var timeout = Duration.seconds(15)
    package var isOffline = false
    package var allowsPrivateHosts = false
    /// By a service's host, the URL that replaces its scheme, host and port.
    package var mirrors: [String: String] = [:]
    package var proxies = ProxyRules(environment: [:])
    /// The certificate authorities to trust in place of the system's.
    package var certificateFile, certificateFolder: String?
    /// Where processes share the pace of their calls. With no folder, each process paces itself.
    package var ledgerFolder: String?
    /// The time of `--now`.
    package var frozenAt: Instant?
    package var recorder: Recorder?
    package var replayer: Replayer?

    package init() {}
  }

  typealias Send = (HTTPRequest) async throws -> HTTPReply

  private static let maxAttempts = 3

  package let configuration: Configuration
  /// Nil when no call reaches the network.
  private let pacer: Pacer?

  package init(_ configuration: Configuration) {
    self.configuration = configuration
    let usesNetwork = configuration.replayer == nil && !configuration.isOffline
    pacer =
      usesNetwork
      ? Pacer(
        ledger: CallLedger(folder: configuration.ledgerFolder), timeout: configuration.timeout,
        frozenAt: configuration.frozenAt?.unixSeconds, mayRefuse: configuration.recorder == nil)
      : nil
  }

  /// Fetches and reads one reply. Whatever fails in a way that may pass, `read` included, is tried
  /// again. `request` is evaluated when the rate limit lets the call go, so it can fill up meanwhile.
  /// `weight` is how many calls it counts as in the service's quotas.
  package func call<Value>(
    _ service: WebService, _ request: @autoclosure () -> HTTPRequest, weight: Double = 1,
    read: (HTTPReply) throws -> Value
  ) async throws -> Value {
    try await retrying(service, weight: weight) { send in try await read(send(request())) }
  }

  /// Runs `attempt` when the service may be called, and again if it fails in a way that may pass.
  func retrying<Value>(
    _ service: WebService, weight: Double = 1, _ attempt: (Send) async throws -> Value
  ) async throws
    -> Value
  {
    var timeLeft = configuration.timeout
    var number = 1
    while true {
      var pause: Duration?
      do {
        return try await within(service.limiter) {
          try await pacer?.admit(to: service, weight: weight, timeLeft: &timeLeft)
          let start = ContinuousClock.now
          let startDate = CallLedger.now
          do {
            return try await attempt { [timeLeft, number] request in
              var request = request
              request.timeout = timeLeft
              request.isRetry = number > 1
              let reply = try await send(request)
              try await pacer?.note(reply, from: service)
              return reply
            }
          } catch {
            timeLeft -= .now - start
            pause = self.pause(after: Failure(error), attempt: number, timeLeft: timeLeft)
            // Still within the limiter, so that the calls queued behind this call learn of the
            // failure.
            if pause == nil {
              try await pacer?.note(Failure(error), from: service, startedAt: startDate)
            }
            throw error
          }
        }
      } catch {
        let failure = Failure(error)
        guard failure.kind != .cancelled else { throw failure }
        guard let pause else { throw failure.with("service", .string(service.id)) }
        Log.note("\(service.name): \(failure.message) Retrying.")
        if pacer != nil {
          try await Background.sleep(for: pause)
          timeLeft -= pause
        }
        number += 1
      }
    }
  }

  func send(_ request: HTTPRequest) async throws -> HTTPReply {
    if let replayer = configuration.replayer { return try await replayer.send(request) }
    let network = NetworkTransport(configuration: configuration)
    guard let recorder = configuration.recorder else { return try await network.send(request) }
    return try await recorder.record(request, through: network)
  }

  func within<Value>(_ limiter: ConcurrencyLimiter, _ call: () async throws -> Value) async throws
    -> Value
  {
    pacer == nil ? try await call() : try await limiter.run(call)
  }

  /// How long to wait before the next attempt; nil when there is to be none.
  private func pause(after failure: Failure, attempt: Int, timeLeft: Duration) -> Duration? {
    guard failure.isOutage, failure.retryable, attempt < Self.maxAttempts else { return nil }
    let pause =
      failure.facts["retryAfter"].int.map { Duration.seconds($0) }
      ?? .milliseconds(200 << (attempt - 1)) * Double.random(in: 0.75...1.25)
    // A retry with hardly any time left would only replace the real cause by a timeout.
    return pause + .milliseconds(100) < timeLeft || configuration.replayer != nil ? pause : nil
  }
}
