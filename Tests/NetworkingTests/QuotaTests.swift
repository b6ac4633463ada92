import Testing

@testable import Networking

struct QuotaTests {
  private var history = CallHistory()
  private let minute = Quota(calls: 10, per: .seconds(60))
  private let hour = Quota(calls: 25, per: .seconds(3600))

  private mutating func start(
    at time: Double, weight: Double = 1, interval: Duration = .zero, _ quotas: [Quota]
  ) -> Double? {
    // As it is between two processes.
    history = CallHistory(history.json)
    return history.start(at: 36_000 + time, interval: interval, quotas: quotas, weight: weight)
  }

  @Test mutating func callsKeepTheirDistance() {
    #expect(start(at: 0, interval: .seconds(1), []) == nil)
    #expect(start(at: 0.25, interval: .seconds(1), []) == 0.75)
    #expect(start(at: 1, interval: .seconds(1), []) == nil)
  }

  @Test mutating func aCallCountsAsItsWeight() {
    #expect(start(at: 0, weight: 4.5, [minute]) == nil)
    #expect(start(at: 10, weight: 4.5, [minute]) == nil)
    #expect(start(at: 20, weight: 4.5, [minute]) == 40)
    #expect(start(at: 20, weight: 1, [minute]) == nil)
    #expect(start(at: 60, weight: 4.5, [minute]) == nil)
  }

  @Test mutating func theStrictestQuotaDecides() {
    #expect(start(at: 0, weight: 10, [minute, hour]) == nil)
    #expect(start(at: 60, weight: 10, [minute, hour]) == nil)
    #expect(start(at: 120, weight: 10, [minute, hour]) == 3480)
  }

  @Test mutating func aCallThatOutweighsTheQuotaGoesAlone() {
    #expect(start(at: 0, weight: 50, [minute]) == nil)
    #expect(start(at: 1, weight: 50, [minute]) == 59)
  }

  @Test mutating func noPeriodHoldsMoreThanTheQuota() {
    let started = stride(from: 0.0, to: 300, by: 0.3).filter { start(at: $0, [minute]) == nil }
    #expect(started.count >= 40)
    #expect(zip(started, started.dropFirst(10)).allSatisfy { $1 - $0 >= 60 - 1e-6 })
  }

  @Test mutating func aDayOfCallsStaysSmall() {
    let day = Quota(calls: 10_000, per: .seconds(86_400))
    for call in 0..<1000 { #expect(start(at: Double(call) * 100, [day]) == nil) }
    #expect(history.json.bytes.count < 4000)
  }

  @Test mutating func aClockThatWasPutBackCostsOnePeriodAtMost() {
    #expect(start(at: 30_000, weight: 10, interval: .seconds(1), [minute]) == nil)
    #expect(start(at: 0, interval: .seconds(1), [minute]) == 60)
    #expect(start(at: 60, interval: .seconds(1), [minute]) == nil)
  }
}
