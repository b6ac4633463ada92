import JSON

/// So many calls in any period, however close together. A call counts as its weight.
package struct Quota: Sendable {
  let calls: Int
  let period: Duration

  package init(calls: Int, per period: Duration) {
    self.calls = calls
    self.period = period
  }
}

/// What has been used of one quota. Calls that are close together share an entry, which lasts as
/// long as its latest call, so a day's calls take no more room than a minute's.
struct QuotaUse: Sendable, Equatable {
  private struct Entry: Sendable, Equatable {
    var latest: Double
    var weight: Double
  }

  private static let entriesInPeriod = 60.0

  private var entries: [Entry] = []

  /// The seconds until there is room for `weight`. A call that outweighs the quota goes alone.
  mutating func wait(for weight: Double, within quota: Quota, at now: Double) -> Double {
    let period = quota.period.seconds
    // A time in the future was written before the clock was put back.
    entries = entries.map { Entry(latest: min($0.latest, now), weight: $0.weight) }
      .filter { $0.latest + period > now }
    var total = weight
    for entry in entries.reversed() {
      total += entry.weight
      if total > Double(quota.calls) { return entry.latest + period - now }
    }
    return 0
  }

  mutating func add(_ weight: Double, within quota: Quota, at now: Double) {
    func slot(_ time: Double) -> Double {
      (time / quota.period.seconds * Self.entriesInPeriod).rounded(.down)
    }
    let shared = entries.last.map { slot($0.latest) } == slot(now) ? entries.popLast() : nil
    entries.append(Entry(latest: now, weight: weight + (shared?.weight ?? 0)))
  }
}

extension QuotaUse {
  init(_ json: JSON) {
    entries = (json.array ?? []).compactMap { entry in
      guard let latest = entry["latest"].double, let weight = entry["weight"].double else {
        return nil
      }
      return Entry(latest: latest, weight: weight)
    }
  }

  var json: JSON { .array(entries.map { ["latest": JSON($0.latest), "weight": JSON($0.weight)] }) }
}
