import Basics
import JSON

/// An outside service: its name, its rate limit, and the wording of its failures.
package final class WebService: Sendable {
  /// As in the `source` parameter.
  package let id: String
  /// As people write it.
  package let name: String
  /// Calls are paced together with those of every service of this name, in any process.
  let ledgerName: String
  let interval: Duration
  let quotas: [Quota]
  /// For a service whose 429 does not say how long to wait.
  let pauseWhenRefused: Duration?
  let limiter: ConcurrencyLimiter
  /// Keeps the calls that wait on the pace in order.
  let queue = ConcurrencyLimiter(maxConcurrency: 1)

  package init(
    id: String, name: String, ledgerName: String? = nil, interval: Duration = .zero,
    quotas: [Quota] = [], pauseWhenRefused: Duration? = nil, maxConcurrency: Int = 4
  ) {
    self.id = id
    self.name = name
    self.ledgerName = ledgerName ?? id
    self.interval = interval
    self.quotas = quotas
    self.pauseWhenRefused = pauseWhenRefused
    limiter = ConcurrencyLimiter(maxConcurrency: maxConcurrency)
  }

  /// The failure for an error status. `reason` is the service's own, if it gave one.
  package func failure(for reply: HTTPReply, reason: String? = nil) -> Failure {
    let status = reply.status
    let detail = "status \(status)" + (reason?.nonBlank.map { ": \($0.excerpt)" } ?? "")
    let failure =
      switch status {
      case 429: quotaFailure(detail, retryAfter: reply.retryAfter)
      case 408, 500...: Failure(.service, "\(name) could not answer (\(detail)). Try again later.")
      default:
        Failure(
          .service,
          "\(name) turned the request down (\(detail)). Check its address, or use another source.",
          retryable: false)
      }
    let described = failure.with("status", .integer(status))
    return reply.retryAfter.map { described.with("retryAfter", .integer($0)) } ?? described
  }

  package func quotaFailure(_ detail: String, retryAfter: Int? = nil) -> Failure {
    let when = retryAfter.map { "in " + $0.counting("second") } ?? "later"
    return Failure(.rateLimited, "\(name) is refusing more calls (\(detail)). Try again \(when).")
      .with("retryAfter", JSON(retryAfter))
  }

  package func unusableReply(_ problem: String) -> Failure {
    Failure(.service, "\(name) sent an unusable reply (\(problem)). Try again later.")
  }

  /// A missing or refused key. `message` should name the variable too.
  package func keyFailure(variable: String, _ message: String, status: Int? = nil) -> Failure {
    Failure(
      .apiKey, message,
      facts: ["service": .string(id), "variable": .string(variable), "status": JSON(status)])
  }

  /// The JSON in the body of a reply with status 200.
  package func json(in body: [UInt8]) throws -> JSON {
    do { return try JSON(parsing: body, maxValues: Limits.serviceReplyValues) } catch {
      let isPage = body.first { $0 > 0x20 } == UInt8(ascii: "<")
      throw unusableReply(isPage ? "a web page instead of JSON" : "broken JSON: \(error)")
    }
  }
}
