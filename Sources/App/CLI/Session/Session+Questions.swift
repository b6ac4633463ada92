import Basics
import Foundation

extension Option {
  static let yes = Option("yes", nil, "Go ahead without asking.")
}

extension Session {
  /// Whether there is a person to answer.
  var isInteractive: Bool { isatty(STDIN_FILENO) == 1 && isatty(STDERR_FILENO) == 1 && !wantsJSON }

  /// Nil for an empty line, or at the end of input.
  func ask(_ question: String) -> String? {
    let lines = Text(question, .bold).wrapped(to: errors.width - 4)
    errors.write(
      raw: lines.map { $0.rendered(withStyles: errors.usesColor) }.joined(separator: "\n") + " ")
    return readLine()?.nonBlank
  }

  /// Says what is about to happen, and lets a person stop it. What cannot be undone needs `--yes` in a script.
  func requireConsent(to plan: String, isUndoable: Bool) throws {
    guard !arguments.has(.yes), isInteractive || !isUndoable else { return warn(plan) }
    guard isInteractive else { throw Failure(.conflict, "\(plan) Give --yes to go ahead.") }
    guard ["y", "yes"].contains(ask("\(plan) Go ahead? [y/N]")?.lowercased()) else {
      throw Failure(.cancelled, "Nothing was changed.")
    }
  }
}
