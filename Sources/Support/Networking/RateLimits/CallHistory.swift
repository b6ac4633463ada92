import Basics
import JSON

/// How the latest calls to one service went, from which follows when the next may go.
/// Times are Unix seconds by the real clock, since other processes read them.
struct CallHistory: Sendable, Equatable {
  /// A service that is not answering, and how that showed.
  struct Outage: Sendable, Equatable {
    var since: Double
    /// Set when the service hung. A caller who waits longer than this timeout may yet get an
    /// answer.
    var timeout: Double?
    /// The Unix seconds of `--now`. A run under another clock knows nothing of this outage.
    var frozenAt: Int?
    var kind: Failure.Kind
    var message: String
  }

  static let longestPause = 3600.0
  static let secondsOutageIsRemembered = 20.0
  /// Calls that fail in a row, each after its retries, before the service counts as down.
  static let failuresForOutage = 3

  private var lastStart = 0.0
  /// By the seconds of each quota's period.
  private var quotaUses: [String: QuotaUse] = [:]
  private var pauseStart = 0.0
  private var pauseLength = 0.0
  private var lastAnswer = 0.0
  private var failuresInARow = 0
  private var outage: Outage?

  /// Counts a call as started and returns nil, or returns the seconds until it may start.
  mutating func start(at now: Double, interval: Duration, quotas: [Quota], weight: Double)
    -> Double?
  {
    // A time in the future was written before the clock was put back.
    lastStart = min(lastStart, now)
    var wait = lastStart + interval.seconds - now
    for quota in quotas {
      wait = max(wait, self[quota].wait(for: weight, within: quota, at: now))
    }
    guard wait <= 0 else { return wait }
    lastStart = now
    for quota in quotas { self[quota].add(weight, within: quota, at: now) }
    return nil
  }

  private subscript(quota: Quota) -> QuotaUse {
    get { quotaUses["\(quota.period.seconds)"] ?? QuotaUse() }
    set { quotaUses["\(quota.period.seconds)"] = newValue }
  }

  /// The seconds that are left of a pause that the service asked for.
  func pause(at now: Double) -> Double? {
    let left = pauseStart + min(pauseLength, Self.longestPause) - now
    return pauseStart <= now && left > 0 ? left : nil
  }

  mutating func notePause(of seconds: Double, at now: Double) {
    if seconds > pause(at: now) ?? 0 {
      pauseStart = now
      pauseLength = seconds
    }
  }

  func outage(at now: Double, timeout: Duration, frozenAt: Int?) -> Outage? {
    guard let outage, (0..<Self.secondsOutageIsRemembered).contains(now - outage.since),
      outage.frozenAt == frozenAt, timeout.seconds <= outage.timeout ?? .infinity
    else { return nil }
    return outage
  }

  mutating func noteAnswer(at now: Double) {
    lastAnswer = now
    failuresInARow = 0
    outage = nil
  }

  /// One slow call is no outage if the service has answered another call since the slow call began.
  mutating func note(_ failure: Outage, ofCallStartedAt start: Double) {
    guard !(start...max(start, failure.since)).contains(lastAnswer) else { return }
    failuresInARow = min(failuresInARow, Self.failuresForOutage) + 1
    if failure.timeout != nil || failuresInARow >= Self.failuresForOutage { outage = failure }
  }
}

extension CallHistory {
  /// What cannot be read counts as never having happened.
  init(_ json: JSON) {
    lastStart = json["lastStart"].double ?? 0
    for use in json["quotas"].members ?? [] { quotaUses[use.key] = QuotaUse(use.value) }
    pauseStart = json["pauseStart"].double ?? 0
    pauseLength = json["pauseLength"].double ?? 0
    lastAnswer = json["lastAnswer"].double ?? 0
    failuresInARow = json["failures"].int ?? 0
    let saved = json["outage"]
    if let since = saved["since"].double, let message = saved["message"].string {
      outage = Outage(
        since: since, timeout: saved["timeout"].double, frozenAt: saved["frozenAt"].int,
        kind: saved["code"].int == Failure.Kind.service.rawValue ? .service : .network,
        message: message)
    }
  }

  var json: JSON {
    let saved = outage.map { outage -> JSON in
      [
        "since": JSON(outage.since), "timeout": JSON(outage.timeout),
        "frozenAt": JSON(outage.frozenAt),
        "code": .integer(outage.kind.rawValue), "message": .string(outage.message),
      ]
    }
    return [
      "lastStart": JSON(lastStart), "quotas": .object(quotaUses.map { .init($0, $1.json) }),
      "pauseStart": JSON(pauseStart),
      "pauseLength": JSON(pauseLength), "lastAnswer": JSON(lastAnswer),
      "failures": .integer(failuresInARow), "outage": saved ?? .null,
    ]
  }
}
