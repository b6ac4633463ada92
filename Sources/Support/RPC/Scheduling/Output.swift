/// Where replies wait until the client reads them.
package protocol Output: Sendable {
  /// Blocks while the client has left too much unread.
  @available(*, noasync, message: "A task awaits room() instead.")
  func waitForRoom()
  /// Suspends while the client has left too much unread.
  func room() async
}
