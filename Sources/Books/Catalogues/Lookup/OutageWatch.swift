import Basics

/// Tells a long run of lookups when to give up.
package struct OutageWatch: Sendable {
  /// A service that fails two whole batches is down, and each further batch would wait as long.
  private static let maxFailuresInARow = 50

  private let isOffline: Bool
  private var failuresInARow = 0

  /// Offline, failures cost nothing, and later books may be in the cache.
  package init(isOffline: Bool) { self.isOffline = isOffline }

  /// Throws the failure that is one too many.
  package mutating func note<Value>(_ result: Result<Value, Failure>) throws {
    guard case .failure(let failure) = result, failure.isOutage, !isOffline else {
      return failuresInARow = 0
    }
    failuresInARow += 1
    if failuresInARow >= Self.maxFailuresInARow { throw failure }
  }
}
