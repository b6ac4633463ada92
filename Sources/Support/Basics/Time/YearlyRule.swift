/// The POSIX rule that ends a tzdata file, such as `CET-1CEST,M3.5.0,M10.5.0/3`.
struct YearlyRule: Sendable {
  /// `M3.5.0/2` is the fifth (or last) Sunday of March, at 2:00 on the clock until then.
  private struct Change {
    let month: Int
    let week: Int
    let weekday: Int
    let seconds: Int

    init?(_ text: Substring) {
      let parts = text.split(separator: "/")
      let numbers = parts.first?.dropFirst().split(separator: ".").compactMap { Int($0) } ?? []
      guard text.first == "M", numbers.count == 3, (1...5).contains(numbers[1]),
        (0...6).contains(numbers[2]), let time = YearlyRule.seconds(parts.dropFirst().first ?? "2")
      else { return nil }
      month = numbers[0]
      week = numbers[1]
      weekday = numbers[2]
      seconds = time
    }

    func instant(in year: Int, utcOffset: Int) -> Instant {
      guard let first = CalendarDay(year: year, month: month, day: 1)?.start else { return .epoch }
      // 1 January 1970 was a Thursday.
      let firstWeekday = ((first.unixSeconds / 86_400 + 4) % 7 + 7) % 7
      var days = (weekday - firstWeekday + 7) % 7 + (week - 1) * 7
      if CalendarDay(year: year, month: month, day: days + 1) == nil { days -= 7 }
      return first.adding(seconds: days * 86_400 + seconds - utcOffset)
    }
  }

  private let standard: Int
  private var summer: (offset: Int, start: Change, end: Change)?

  init?(posix text: String) {
    let parts = text.split(separator: ",")
    // Between the names, which are letters or anything in angle brackets, stand the offsets.
    let offsets = (parts.first ?? "").split(separator: "<")
      .flatMap { $0.drop { text.contains("<") && $0 != ">" }.split { $0.isLetter || $0 == ">" } }
      .compactMap(Self.seconds)
    guard let west = offsets.first else { return nil }
    standard = -west
    guard parts.count > 1 else { return }
    guard parts.count == 3, let start = Change(parts[1]), let end = Change(parts[2]) else {
      return nil
    }
    summer = (offsets.dropFirst().first.map(-) ?? standard + 3600, start, end)
  }

  func utcOffset(at time: Instant) -> Int {
    guard let summer else { return standard }
    let year = time.adding(seconds: standard).day.year
    let start = summer.start.instant(in: year, utcOffset: standard)
    let end = summer.end.instant(in: year, utcOffset: summer.offset)
    let isSummer = start < end ? (start..<end).contains(time) : !(end..<start).contains(time)
    return isSummer ? summer.offset : standard
  }

  /// `-3`, `5:45` or `24:00:00`.
  private static func seconds(_ text: Substring) -> Int? {
    let numbers = text.split(separator: ":").compactMap { Int16($0).map { abs(Int($0)) } }
    guard (1...3).contains(numbers.count) else { return nil }
    return zip(numbers, [3600, 60, 1]).map(*).reduce(0, +) * (text.first == "-" ? -1 : 1)
  }
}
