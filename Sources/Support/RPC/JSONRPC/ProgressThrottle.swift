import Basics
import Synchronization

/// Passes the first progress report, then at most ten a second, and none after the reply.
final class ProgressThrottle: Sendable {
  private let nextAllowed = Mutex<ContinuousClock.Instant?>(.now)
  private let passesOnlyFirst: Bool

  init(passesOnlyFirst: Bool) { self.passesOnlyFirst = passesOnlyFirst }

  func ifDue(_ send: () -> Void) {
    nextAllowed.withLock { nextAllowed in
      guard let due = nextAllowed, due <= .now else { return }
      send()
      nextAllowed = passesOnlyFirst ? nil : .now + .milliseconds(100)
    }
  }

  func close() { nextAllowed.withLock { $0 = nil } }
}
