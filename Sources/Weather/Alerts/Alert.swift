import Basics

/// An official warning. Its texts are the sender's to the letter, which their terms require.
struct Alert: Sendable {
  /// From the worst.
  enum Severity: String, Sendable, CaseIterable {
    case extreme, severe, moderate, minor, unknown

    /// The words of the Common Alerting Protocol, in any case.
    init(word: String?) { self = word.flatMap { Self(rawValue: $0.lowercased()) } ?? .unknown }
  }

  let id: String
  let event: String
  let sender: String
  var headline: String?
  var description: String?
  var instruction: String?
  var consequences: String?
  var severity = Severity.unknown
  var onset: Instant?
  var ends: Instant?
  /// Where `ends` is an estimate, how long the warning stands if that passes.
  var expires: Instant?

  func end(at now: Instant) -> Instant? {
    guard let ends, ends <= now else { return ends }
    return expires ?? ends
  }
}

/// What a service says of a place.
enum AlertAnswer: Sendable {
  case covered([Alert])
  case notCovered
}

/// The warnings to show now.
struct Alerts: Sendable {
  enum Coverage: String, Sendable, CaseIterable { case covered, notCovered, unavailable }

  struct Item: Sendable {
    let alert: Alert
    let onset: String?
    let ends: String?
  }

  let coverage: Coverage
  let items: [Item]

  init(_ answer: AlertAnswer, in zone: Zone, now: Instant) {
    guard case .covered(let alerts) = answer else {
      coverage = .notCovered
      items = []
      return
    }
    coverage = .covered
    let byOnset = alerts.filter { $0.end(at: now).map { $0 > now } ?? true }
      .sorted { $0.onset ?? .epoch < $1.onset ?? .epoch }
    items = Alert.Severity.allCases.flatMap { severity in byOnset.filter { $0.severity == severity }
    }
    .map {
      Item(alert: $0, onset: $0.onset.map(zone.iso8601), ends: $0.end(at: now).map(zone.iso8601))
    }
  }
}
