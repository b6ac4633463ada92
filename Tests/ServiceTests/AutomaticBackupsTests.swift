import Basics
import TestSupport
import Testing

@testable import Service

struct AutomaticBackupsTests {
  private func day(_ number: Int) -> CalendarDay { Instant(unixSeconds: number * 86_400).day }

  /// The days that have a copy after one was made on each of `days`, newest first.
  private func copies(after days: [Int], bytes: Int = 1) -> [Int] {
    days.reduce([]) { copies, today in
      let kept = AutomaticBackups.kept(
        of: copies.map { (day($0), bytes) }, beside: (day(today), bytes))
      return [today] + copies.filter { kept.contains(day($0)) }
    }
  }

  @Test(arguments: 1...20 as ClosedRange<UInt64>)
  func theLastFiveAndOneOlderStay(seed: UInt64) {
    var random = SeededRandom(seed: seed)
    var days = [1]
    for _ in 0..<random.int(6...90) { days.append((days.last ?? 0) + random.pick([1, 1, 2, 40])) }
    let kept = copies(after: days)
    #expect(kept.count == 6 && kept.prefix(5).elementsEqual(days.suffix(5).reversed()))
  }

  @Test func theOlderCopyGivesWayAfterAMonth() {
    #expect(copies(after: Array(1...31)).last == 1)
    #expect(copies(after: Array(1...32)).last == 27)
  }

  @Test func largeCopiesStayWithinAGibibyteButForTheLastTwo() {
    #expect(copies(after: Array(1...9), bytes: 300 << 20).count == 3)
    #expect(copies(after: Array(1...9), bytes: 2 << 30) == [9, 8])
  }
}
