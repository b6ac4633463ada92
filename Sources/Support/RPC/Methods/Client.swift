import JSON

/// Whoever a request came from, for methods that have more to say than their result.
package protocol Client: Output {
  /// Never blocks.
  func notify(_ method: String, _ params: JSON)
  /// Asks the client, and waits for its answer.
  func request(_ method: String, _ params: JSON) async throws -> JSON
  /// Accepts no further request.
  func endSession()
}
