import Basics

/// Holds each call back for as long as its service's pace, quota and pauses require, and spares it
/// the wait for a service that has just been found down.
struct Pacer: Sendable {
  private enum Verdict {
    case go
    case wait(Double)
    case paused(Double)
    case down(CallHistory.Outage, secondsLeft: Double)
  }

  /// A minute's quota is waited for. An hour's or a day's fails the call, so another source can answer.
  private static let longestWait = 61.0

  let ledger: CallLedger
  let timeout: Duration
  let frozenAt: Int?
  /// False when recording: a call that is refused here leaves no exchange, so a replay would differ.
  let mayRefuse: Bool

  /// Returns when the call may go. Only a pause that the service asked for uses up `timeLeft`.
  func admit(to service: WebService, weight: Double, timeLeft: inout Duration) async throws {
    try await service.queue.run {
      while true {
        try Task.checkCancellation()
        switch try await verdict(on: service, weight: weight) {
        case .go: return
        case .wait(let seconds) where seconds > Self.longestWait:
          guard mayRefuse else { return }
          throw service.quotaFailure("its quota is used up", retryAfter: Int(seconds.rounded(.up)))
        case .wait(let seconds): try await Background.sleep(for: .seconds(seconds))
        case .paused(let seconds):
          guard .seconds(seconds) < timeLeft else {
            throw service.quotaFailure(
              "it asked for a pause", retryAfter: Int(seconds.rounded(.up)))
          }
          try await Background.sleep(for: .seconds(seconds))
          timeLeft -= .seconds(seconds)
        case .down(let outage, let secondsLeft):
          throw Failure(
            outage.kind, "\(service.name) was not asked, as it failed just now: \(outage.message)",
            facts: ["retryAfter": .integer(Int(secondsLeft.rounded(.up)))])
        }
      }
    }
  }

  private func verdict(on service: WebService, weight: Double) async throws -> Verdict {
    try await ledger.update(service) { history, now in
      if mayRefuse, let seconds = history.pause(at: now) { return .paused(seconds) }
      if mayRefuse, let outage = history.outage(at: now, timeout: timeout, frozenAt: frozenAt) {
        return .down(
          outage, secondsLeft: outage.since + CallHistory.secondsOutageIsRemembered - now)
      }
      return history.start(
        at: now, interval: service.interval, quotas: service.quotas, weight: weight
      )
      .map(Verdict.wait) ?? .go
    }
  }

  func note(_ reply: HTTPReply, from service: WebService) async throws {
    let asked = [429, 503].contains(reply.status) ? reply.retryAfter.map(Double.init) : nil
    let pause = asked ?? (reply.status == 429 ? service.pauseWhenRefused?.seconds : nil)
    try await ledger.update(service) { history, now in
      if let pause { history.notePause(of: pause, at: now) }
      if reply.status < 500 { history.noteAnswer(at: now) }
    }
  }

  /// For a call that has given up.
  func note(_ failure: Failure, from service: WebService, startedAt start: Double) async throws {
    guard failure.retryable, failure.kind == .network || failure.kind == .service else { return }
    let hungFor = failure.facts["reason"] == "timeout" ? timeout.seconds : nil
    try await ledger.update(service) { history, now in
      history.note(
        .init(
          since: now, timeout: hungFor, frozenAt: frozenAt, kind: failure.kind,
          message: failure.message),
        ofCallStartedAt: start)
    }
  }
}
