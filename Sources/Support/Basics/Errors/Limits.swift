/// The sizes past which input is refused, in bytes unless the name says otherwise.
package enum Limits {
  package static let message = 16 << 20
  package static let messageValues = 1_000_000
  package static let batchRequests = 1_000
  package static let text = 1 << 20
  package static let serviceReply = 16 << 20
  package static let serviceReplyValues = 2_000_000
  package static let cover = 20 << 20
  package static let bookFile = 1 << 30
  package static let importFile = 256 << 20
  package static let importRecords = 250_000
  package static let cities = 1_000
  package static let syncedFile = 16 << 20
  package static let syncedFiles = 2_000_000
  package static let syncedBytes = 4 << 30
  package static let reply = 64 << 20
  package static let pendingRequests = 10_000
  package static let queued = 64 << 20

  /// One of the limits above as people say it, such as "16 MiB".
  package static func describe(_ bytes: Int) -> String {
    bytes >= 1 << 30 ? "\(bytes >> 30) GiB" : "\(bytes >> 20) MiB"
  }
}

extension Failure {
  package static let replyTooLarge = limitExceeded(
    "The reply would be larger than \(Limits.describe(Limits.reply)). Ask for less at once, "
      + "with a lower limit or a smaller batch.", limit: Limits.reply)

  /// The one error that follows a commit, so it says that the request must not be sent again.
  package static let resultTooLarge = limitExceeded(
    "The request was carried out, but its result would make the reply larger than "
      + "\(Limits.describe(Limits.reply)), and is left out. Do not repeat it.", limit: Limits.reply
  ).with("committed", true)
}
