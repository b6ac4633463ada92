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
    _ milestone: Milestone?, filePage: Int? = nil, fileOffset: Int? = nil, in file: UID? = nil,
    on date: PartialDate?,
    now: Instant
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
      } else if let last = lastReading, status == .read || readings[last].isAbandoned,
        day.isWithin(days: 7, of: readings[last].finished),
        !Reading(started: readings[last].started, finished: day).isBackwards
      {
        // Nobody reads a book again within a week and never says that they began.
        readings[last].finished = day
        readings[last].isAbandoned = false
      } else if !readings.contains(where: { $0.finished == day && !$0.isAbandoned }) {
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
    progress?.fileOffset = filePage == nil ? nil : fileOffset
    let uid = try file.map { try self.file($0).uid } ?? (filePage == nil ? nil : defaultFile?.uid)
    progress?.file = uid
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

  /// Makes the readings and the progress follow a status that has changed since `old`. `today` is given
  /// when the user has changed it, and so has just finished or given up.
  package mutating func followStatus(since old: Book, today: PartialDate? = nil) {
    guard status != old.status, let status else { return }
    func end(_ index: Int) {
      if !Reading(started: readings[index].started, finished: today).isBackwards {
        readings[index].finished = today
      }
    }
    switch status {
    case .read:
      if let open = openReading {
        end(open)
      } else if old.status == .abandoned, let last = lastReading, readings[last].isAbandoned,
        readings == old.readings
      {
        readings[last].isAbandoned = false
      }
      progress = nil
    case .abandoned:
      if let open = openReading {
        end(open)
        readings[open].isAbandoned = true
      } else if let last = lastReading,
        old.status == .read || !old.readings.contains(readings[last])
      {
        readings[last].isAbandoned = true
      }
    case .toRead:
      // A book that was read may be wanted again, and keeps those readings.
      if let open = openReading { readings[open].isAbandoned = true }
      progress = nil
    case .reading, .paused: break
    }
  }

  /// After a merge into `old`, from a record with the status `offered`: a reading that has begun or ended
  /// decides the status, which then decides the rest.
  package mutating func reconcileReading(since old: Book, offered: Status?) {
    if status == old.status, let last = lastReading, !old.readings.contains(readings[last]) {
      let reading = readings[last]
      let isUnderWay = old.openReading != nil || status == .reading || status == .paused
      if last == openReading {
        let isNext = status != .read || readings.contains { $0.finished != nil }
        if !isUnderWay, isNext, offered == .reading || offered == .paused { status = offered }
      } else if isUnderWay, openReading == nil, let end = reading.finished?.span.upperBound {
        // With no reading to close, a later progress shows that the finish was an earlier reading's.
        let isOver =
          old.openReading != nil
          || offered != .reading && offered != .paused
            && progress?.at?.unixSeconds ?? .min < end + 2 * 86_400
        if isOver { status = reading.isAbandoned ? .abandoned : .read }
      }
    }
    followStatus(since: old)
    if status == .read, old.progress == nil { progress = nil }
  }

  /// By its latest date.
  private var lastReading: Int? {
    func day(_ index: Int) -> String {
      (readings[index].finished ?? readings[index].started)?.iso8601 ?? ""
    }
    return openReading ?? readings.indices.max { day($0) <= day($1) }
  }

  /// The last reading to start, if it has no finish and no other was finished since.
  private var openReading: Int? {
    func start(_ index: Int) -> String { readings[index].started?.iso8601 ?? "" }
    let open = readings.indices.filter {
      readings[$0].finished == nil && readings[$0].started != nil && !readings[$0].isAbandoned
    }
    guard let last = open.max(by: { start($0) <= start($1) }) else { return nil }
    return readings.contains { $0.finished?.iso8601 ?? "" > start(last) } ? nil : last
  }
}
