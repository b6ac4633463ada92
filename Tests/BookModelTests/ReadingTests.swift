import Basics
import JSON
import TestSupport
import Testing

@testable import BookModel

struct ReadingTests {
  /// From "started/finished", with `!` for one that was abandoned.
  private func readings(_ text: String) -> [Book.Reading] {
    text.pieces(between: " ").map { item in
      let ends = item.replacing("!", with: "").pieces(between: "/", keepingBlanks: true).map {
        PartialDate(iso8601: $0.isEmpty ? "" : "2026-" + $0)
      }
      var reading = Book.Reading(started: ends[0], finished: ends[1])
      reading.isAbandoned = item.hasSuffix("!")
      return reading
    }
  }

  private func book(_ status: Book.Status?, _ dates: String) -> Book {
    var book = Book(title: "Ash")
    (book.status, book.readings) = (status, readings(dates))
    return book
  }

  private func day(_ text: String) -> PartialDate? { PartialDate(iso8601: "2026-" + text) }

  @Test(arguments: [
    ("06-01/06-20", "/06-21", "06-01/06-20"), ("/06-20", "06-01/06-22", "06-01/06-20"),
    ("06-01/06-20", "06-05/06-10", "06-01/06-20"), ("06-01/06-20", "/06-10", "06-01/06-20"),
    ("06-01/", "06-02/06-20", "06-01/06-20"), ("06-01/", "/06-20!", "06-01/06-20!"),
    ("06-01/06-20", "/06-23", "06-01/06-20 /06-23"),
    ("06-01/06-20", "06-20/", "06-01/06-20 06-20/"),
    ("/06-01 /06-02", "/06-01 /06-02", "/06-01 /06-02"), ("06-01/!", "/09-01", "06-01/! /09-01"),
  ])
  func twoSourcesDatesForOneReadingAreOneReading(mine: String, theirs: String, merged: String) {
    #expect(readings(mine).merging(readings(theirs)) == readings(merged))
  }

  @Test(arguments: [
    ("06-22", "06-01/06-22"), ("06-18", "06-01/06-18"), ("08-01", "06-01/06-20 /08-01"),
  ])
  func finishingAgainWithANearbyDateCorrectsIt(date: String, expected: String) throws {
    var read = book(.read, "06-01/06-20")
    try read.log(.finished, on: day(date), now: .epoch)
    #expect(read.readings == readings(expected))
  }

  @Test(arguments: [
    (Book.Status.reading, "06-01/", Book.Status.read, "06-01/07-01"),
    (.reading, "06-01/", .abandoned, "06-01/07-01!"),
    (.reading, "06-01/", .toRead, "06-01/!"), (.read, "06-01/06-20", .toRead, "06-01/06-20"),
    (.read, "06-01/06-20", .abandoned, "06-01/06-20!"),
    (.abandoned, "06-01/06-20!", .read, "06-01/06-20"),
    (.toRead, "06-01/06-20", .abandoned, "06-01/06-20"),
  ])
  func readingsFollowAnEditedStatus(
    old: Book.Status, dates: String, new: Book.Status, expected: String
  ) {
    var edited = book(new, dates)
    edited.followStatus(since: book(old, dates), today: day("07-01"))
    #expect(edited.readings == readings(expected))
  }

  @Test(arguments: 1...30 as ClosedRange<UInt64>)
  func statusReadingsAndProgressNeverContradictEachOther(seed: UInt64) throws {
    var random = SeededRandom(seed: seed)
    var saved = book(nil, "")
    for step in 1...40 {
      let now = Instant(unixSeconds: 1_800_000_000 + step * 10 * 86_400)
      let (old, today) = (saved, PartialDate(now.localDay))
      switch random.int(0...3) {
      case 0: try saved.log(.page(step), on: nil, now: now)
      case 1: try saved.log(.finished, on: nil, now: now)
      case 2:
        saved.status = random.pick(Book.Status.allCases)
        saved.followStatus(since: old, today: today)
      default:
        var record = book(random.pick([.read, .abandoned, .reading]), "")
        let isOpen = record.status == .reading
        record.readings = [
          Book.Reading(started: isOpen ? today : nil, finished: isOpen ? nil : today)
        ]
        record.followStatus(since: Book())
        saved = saved.merging(record).record
        saved.reconcileReading(since: old, offered: record.status)
      }
      let last = saved.readings.last
      let isOpen = last.map { $0.finished == nil && !$0.isAbandoned } ?? false
      #expect(!isOpen || saved.status == .reading || saved.status == .paused)
      #expect(saved.progress == nil || saved.status != .read && saved.status != .toRead)
      if saved.readings != old.readings, last?.finished == today {
        #expect(saved.status != .reading && saved.status != .paused)
      }
    }
  }
}
