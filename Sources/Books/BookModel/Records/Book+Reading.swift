import Basics

extension Book {
  /// What a reader reports of a book.
  package enum Milestone: Sendable {
    case page(Int)
    case percent(Double)
    case finished
  }

  /// Opens a reading if none is open, or closes one, and sets the status. A nil `date` is today.
  package mutating func log(
    _ milestone: Milestone?, filePage: Int? = nil, on date: PartialDate?, now: Instant
  ) throws {
    let today = PartialDate(now.localDay)
    let day = date ?? today
    let at = day == today ? now : Instant(unixSeconds: day.span.lowerBound)
    let before = self
    let open = openReading
    switch milestone {
    case .finished:
      if let open {
        readings[open].finished = day
      } else if !readings.contains(where: { $0.finished == day }) {
        readings.append(Reading(started: nil, finished: day))
      }
      status = .read
      progress = nil
      return try acceptValues(newSince: before)
    case .page(let page):
      let percent = pages.flatMap {
        $0 > 0 ? min(1000, 1000 * Double(page) / Double($0)).rounded() / 10 : nil
      }
      progress = Progress(page: page, percent: percent, at: at)
    case .percent(let percent):
      let page = pages.flatMap {
        $0 > 0 ? Int(exactly: (Double($0) * percent / 100).rounded()) : nil
      }
      progress = Progress(page: page, percent: percent, at: at)
    case nil: progress = Progress(at: at)
    }
    progress?.filePage = filePage
    var unmoved = before.progress
    unmoved?.at = at
    if progress == unmoved { progress = before.progress }
    // One that was given up, or finished on a day that is not known, stays as it ended.
    if open == nil || status == .read || status == .abandoned,
      !readings.contains(Reading(started: day, finished: nil))
    {
      readings.append(Reading(started: day, finished: nil))
    }
    status = .reading
  }

  /// The last reading to start, if it has no finish and no other was finished since.
  private var openReading: Int? {
    func start(_ index: Int) -> String { readings[index].started?.iso8601 ?? "" }
    let open = readings.indices.filter {
      readings[$0].finished == nil && readings[$0].started != nil
    }
    guard let last = open.max(by: { start($0) <= start($1) }) else { return nil }
    return readings.contains { $0.finished?.iso8601 ?? "" > start(last) } ? nil : last
  }
}
