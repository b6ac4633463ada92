import Basics
import Synchronization

/// One line of a terminal that shows how far some work has come, until it is closed.
package final class ProgressLine: Sendable {
  private struct State {
    /// Nil once the line is closed.
    var nextDrawing: ContinuousClock.Instant? = .now
    var drawnWidth = 0
  }

  private let screen: Screen
  private let state = Mutex(State())

  /// Nil for a pipe or a file, where a progress line would be noise.
  package init?(on screen: Screen) {
    guard screen.canRedraw else { return nil }
    self.screen = screen
  }

  package func show(_ progress: Activity.Progress) {
    state.withLock { state in
      guard let due = state.nextDrawing, due <= .now else { return }
      // A full line would wrap in some terminals, and could then not be erased.
      let line = Self.line(for: progress, width: screen.width - 1)
      screen.write(raw: erasing(state.drawnWidth) + line.rendered(withStyles: screen.usesColor))
      state = State(nextDrawing: .now + .milliseconds(100), drawnWidth: line.width)
    }
  }

  package func close() {
    state.withLock { state in
      if state.drawnWidth > 0 { screen.write(raw: erasing(state.drawnWidth)) }
      state = State(nextDrawing: nil)
    }
  }

  /// With colour turned off, no escape sequence is sent at all.
  private func erasing(_ width: Int) -> String {
    screen.usesColor ? "\r\u{1B}[K" : "\r" + String(repeating: " ", count: width) + "\r"
  }

  package static func line(for progress: Activity.Progress, width: Int) -> Text {
    let message = Text(progress.message)
    guard let total = progress.total, total > 0 else {
      return (progress.done > 0 ? "\(message) \(progress.done)" : message).truncated(to: width)
    }
    let share = Double(progress.done) / Double(total)
    let percent = Text("\(Chart.step(share, of: 100))%").padded(to: 4, alignsRight: true)
    let gauge = Chart.gauge(to: share, width: min(30, width / 3), .green)
    return "\(message.truncated(to: width - gauge.width - 6)) \(gauge) \(percent)"
  }
}
