import Basics

/// What one of `almanac doctor`'s checks has found.
package struct Finding: Sendable {
  package enum Status: String, Sendable { case ok, skipped, problem }

  package let name: String
  package let status: Status
  package let detail: String
  /// What to do about a problem, where `detail` does not say.
  package var advice: String?

  init(_ name: String, _ status: Status, _ detail: String, advice: String? = nil) {
    self.name = name
    self.status = status
    self.detail = detail
    self.advice = advice
  }

  /// `check` says what is well, or throws what is wrong.
  init(_ name: String, check: () throws -> String) {
    do { self.init(name, .ok, try check()) } catch {
      self.init(name, .problem, Failure(error).message)
    }
  }
}
