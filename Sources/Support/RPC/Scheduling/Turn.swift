import Dispatch
import Synchronization

/// A request's place in one or more lanes, taken before it may know what to do there.
/// Those behind it wait until the place is used or given up.
final class Turn: Sendable {
  /// Called exactly once: in the lane with true, or with false if the turn was given up.
  typealias Job = @Sendable (_ hasTurn: Bool) -> Void

  private enum State {
    case open
    case filled(Job, isLast: Bool, offer: (any Sendable)?)
    /// An earlier request has taken the offer, so the turn cannot be given up.
    case claimed(Job)
    case over
  }

  private let state = Mutex(State.open)
  private let decided = DispatchSemaphore(value: 0)

  init(in lane: Lane, alsoHolding others: [Lane] = []) {
    guard !others.isEmpty else {
      lane.enqueue(self) { self.run() }
      return
    }
    let arrived = DispatchSemaphore(value: 0)
    let finished = DispatchSemaphore(value: 0)
    for other in others {
      other.enqueue {
        arrived.signal()
        finished.wait()
      }
    }
    lane.enqueue {
      for _ in others { arrived.wait() }
      self.run()
      for _ in others { finished.signal() }
    }
  }

  /// Unless `isLast`, the lane then waits for another job.
  func fill(isLast: Bool = true, offering offer: (any Sendable)? = nil, with job: @escaping Job) {
    let isAccepted = state.withLock { state in
      guard case .open = state else { return false }
      state = .filled(job, isLast: isLast, offer: offer)
      return true
    }
    if isAccepted { decided.signal() } else { job(false) }
  }

  func claimOffer<Offer>() -> Offer? {
    state.withLock { state in
      guard case .filled(let job, true, let offer as Offer) = state else { return nil }
      state = .claimed(job)
      return offer
    }
  }

  /// A job that has started, or is claimed, is not disturbed.
  func giveUp() {
    let former = state.withLock { state in
      if case .claimed = state { state } else { exchange(&state, with: .over) }
    }
    switch former {
    case .open: decided.signal()
    case .filled(let job, _, _): job(false)
    case .claimed, .over: break
    }
  }

  private func run() {
    while true {
      decided.wait()
      let next: (job: Job, isLast: Bool)? = state.withLock { state in
        switch state {
        case .filled(let job, let isLast, _):
          state = isLast ? .over : .open
          return (job, isLast)
        case .claimed(let job):
          state = .over
          return (job, true)
        case .open, .over: return nil
        }
      }
      next?.job(true)
      if next?.isLast != false { return }
    }
  }
}
