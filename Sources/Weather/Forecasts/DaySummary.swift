import Basics

/// Makes local days out of the steps of a source that has no days of its own.
struct DaySummary {
  /// The part of a step's period that lies in one day.
  private struct Share {
    let date: CalendarDay
    let step: Sample
    let fraction: Double
  }

  let zone: Zone

  func days(of steps: [Sample], current: Sample? = nil) -> [DayOutlook] {
    let stepsByDate = Dictionary(grouping: steps) { zone.day(at: $0.time) }
    let sharesByDate = Dictionary(grouping: steps.flatMap(shares), by: \.date)
    let today = current.map { zone.day(at: $0.time) }
    return Set(stepsByDate.keys).union(today.map { [$0] } ?? []).sorted().map { date in
      let own = stepsByDate[date] ?? []
      let shares = sharesByDate[date] ?? []
      let reading = date == today ? current : nil
      // The extremes of a period that spans midnight may be either day's.
      let temperatures =
        (own.map(\.temperature) + [reading?.temperature]).compactMap(\.self)
        + shares.filter { $0.fraction == 1 }.flatMap(\.step.extremes)
      func sum(_ amount: (Sample) -> Double?) -> Double? {
        let parts = shares.compactMap { share in amount(share.step).map { $0 * share.fraction } }
        return parts.isEmpty ? nil : parts.reduce(0, +)
      }
      return DayOutlook(
        date: date, sky: reading?.sky ?? .unknown, low: temperatures.min(),
        high: temperatures.max(), precipitation: sum(\.precipitation),
        precipitationChance: shares.compactMap(\.step.precipitationChance).max(),
        details: DayOutlook.Details(snowfall: sum(\.snowfall)),
        isPartial: !cover(date, first: own.first, last: steps.last))
    }
  }

  /// What falls in a period that spans midnight is divided by the time on each side.
  private func shares(of step: Sample) -> [Share] {

    let first = zone.day(at: step.time.adding(seconds: -step.seconds))
    let last = zone.day(at: step.time.adding(seconds: -1))
    guard first != last else { return [Share(date: last, step: step, fraction: 1)] }
    let fraction = min(max(Double(step.time - zone.start(of: last)) / Double(step.seconds), 0), 1)
    return [
      Share(date: first, step: step, fraction: 1 - fraction),
      Share(date: last, step: step, fraction: fraction),
    ]
  }

  /// Counting the steps would not do, as a day with a clock change may have one fewer.
  private func cover(_ date: CalendarDay, first: Sample?, last: Sample?) -> Bool {
    guard let first, let last else { return false }

    return zone.day(at: first.time.adding(seconds: -first.seconds)) < date
      && zone.day(at: last.time) > date
  }
}
