import Basics
import Networking

/// Something fetched beside a forecast. Its failure is its own, and never the forecast's.
struct Extra<Value: Sendable>: Sendable {
  /// With a `failure`, what is left of the last answer.
  var value: Value?
  var credit: Attribution?
  var fetchedAt: Instant?
  var failure: Failure?
}

extension Extra {
  init<Raw>(_ outcome: FeedCache<Raw>.Outcome, credit: Attribution, _ present: (Raw) -> Value?) {
    switch outcome {
    case .success(let answer):
      self.init(
        value: present(answer.value), credit: credit, fetchedAt: answer.fetchedAt,
        failure: answer.outage)
    case .failure(let failure): self.init(credit: credit, failure: failure)
    }
  }
}
