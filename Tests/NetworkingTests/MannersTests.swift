import Testing

@testable import Networking

struct MannersTests {
  private var history = CallHistory()

  private mutating func fail(at time: Double, timeout: Double? = nil) {
    let outage = CallHistory.Outage(since: time, timeout: timeout, kind: .network, message: "")
    history.note(outage, ofCallStartedAt: time - 5)
    history = CallHistory(history.json)
  }

  private func isDown(at time: Double, timeout: Int = 5) -> Bool {
    history.outage(at: time, timeout: .seconds(timeout), frozenAt: nil) != nil
  }

  @Test mutating func aHangIsRememberedBrieflyAndNotForThoseWhoWaitLonger() {
    fail(at: 100, timeout: 5)
    #expect(isDown(at: 119))
    #expect(!isDown(at: 120) && !isDown(at: 99) && !isDown(at: 101, timeout: 6))
  }

  @Test mutating func oneSlowCallAmongAnsweredOnesIsNoOutage() {
    history.noteAnswer(at: 98)
    fail(at: 100, timeout: 5)
    #expect(!isDown(at: 101))
  }

  @Test mutating func quickFailuresCountFromTheThirdInARow() {
    for time in [100.0, 101] { fail(at: time) }
    #expect(!isDown(at: 102))
    fail(at: 102)
    #expect(isDown(at: 103))
    history.noteAnswer(at: 104)
    #expect(!isDown(at: 105))
  }

  @Test mutating func theLongerPauseHoldsAndNoneExceedsAnHour() {
    history.notePause(of: 600, at: 100)
    history.notePause(of: 5, at: 101)
    #expect(history.pause(at: 200) == 500)
    history.notePause(of: 1e9, at: 200)
    #expect(history.pause(at: 200) == 3600)
  }

  @Test(arguments: [
    ("me@example.org", true), ("Me <me@example.org>", true), ("+https://example.org/me", true),
    ("just me", false), ("@me", false), ("me@home", false), ("", false),
  ])
  func onlyAnAddressIsAContact(contact: String, expected: Bool) {
    #expect(Environment(["ALMANAC_CONTACT": contact], sources: []).hasContact == expected)
  }
}
