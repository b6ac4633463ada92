import JSON

/// A value that does not fit its schema, and where it is.
package struct Mismatch: Error {
  private var path = ""
  /// Set when the fault is only that an object has a member of this name.
  package private(set) var unknownMember: String?
  private let word: @Sendable (_ path: String) -> Failure

  /// `expected` completes "… must be".
  package init(_ value: JSON, mustBe expected: String) {
    let shown = value.excerpt
    word = {
      .invalidParameter($0, "'\($0)' must be \(expected), not \(shown.text).", value: shown)
    }
  }

  package init(word: @escaping @Sendable (_ path: String) -> Failure) { self.word = word }

  package static let missing = Mismatch { .invalidParameter($0, "'\($0)' is required.") }

  package static func unknown(_ name: String, value: JSON, accepted: [String]) -> Mismatch {
    let help = Suggestion.help(for: name, among: accepted)
    var mismatch = Mismatch {
      .invalidParameter($0, "Unknown parameter '\($0)'. \(help)", value: value)
    }
    mismatch.path = name.excerpt
    mismatch.unknownMember = name
    return mismatch
  }

  package var failure: Failure { word(path) }

  /// Runs `decode`, and places its faults under `step`: a member's name or an `[index]`.
  package static func under<Value>(
    _ step: @autoclosure () -> String, _ decode: () throws -> Value
  ) throws -> Value {
    do {
      return try decode()
    } catch {
      var mismatch = error as? Mismatch ?? Mismatch { Failure(error).with("param", .string($0)) }
      let isMember = !mismatch.path.isEmpty && !mismatch.path.hasPrefix("[")
      mismatch.path = step() + (isMember ? "." : "") + mismatch.path
      throw mismatch
    }
  }

  /// Runs `decode`, and turns a mismatch into the error that a client sees.
  package static func reported<Value>(_ decode: () throws -> Value) throws -> Value {
    do { return try decode() } catch let mismatch as Mismatch { throw mismatch.failure }
  }
}
