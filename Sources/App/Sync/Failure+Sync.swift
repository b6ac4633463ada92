import Basics
import JSON

/// The reasons for which a sync stops before it has changed anything.
extension Failure {
  private static func refusal(_ reason: String, _ message: String, remedy: Remedy? = nil) -> Failure
  {
    Failure(.conflict, message, facts: ["reason": .string(reason)], remedy: remedy)
  }

  static let syncIsOff = refusal("notSetUp", "Sync is not set up.", remedy: .setUpSync)

  static let syncIsPaused = refusal(
    "paused", "Sync is paused, because a backup has been restored.", remedy: .chooseAfterRestore)

  static let syncWasInterrupted = Failure(
    .conflict, "Sync was stopped or set up anew, or a backup was restored, while this sync ran.",
    facts: ["reason": "interrupted"], retryable: true)

  static func remoteIsEmpty(_ remote: Remote) -> Failure {
    refusal(
      "empty",
      "\(remote.label.excerpt) is empty, though the library was published there. Nothing was changed.",
      remedy: .setUpSyncAgain)
  }

  static func remoteIsRewound(_ remote: Remote) -> Failure {
    refusal(
      "rewound",
      "\(remote.label.excerpt) has lost commits that this machine has seen, as after a restore or a forced push. Nothing was changed.",
      remedy: .setUpSyncAgain)
  }

  static func remoteIsNoLibrary(_ remote: Remote) -> Failure {
    refusal(
      "notALibrary",
      "\(remote.label.excerpt) holds something other than an Almanac library. Use an empty repository, without even a README."
    )
  }

  static func remoteIsForeign(_ remote: Remote) -> Failure {
    refusal(
      "otherLibrary",
      "\(remote.label.excerpt) holds another library than the one that this machine syncs with. Nothing was changed. To join the two, stop sync and set it up again."
    )
  }

  static func remoteIsNewer(_ remote: Remote) -> Failure {
    refusal(
      "newerFormat",
      "\(remote.label.excerpt) was written by a newer Almanac. Upgrade this one to go on syncing.")
  }

  /// `action` completes "Cannot".
  init(_ fault: Git.Fault, _ action: String, _ remote: Remote) {
    let isMissing =
      remote.path != nil && fault.message.contains("does not appear to be a git repository")
    let cause =
      isMissing
      ? "there is no git repository there. Mount its disk, or make one with git init --bare."
      : remote.concealingPassword(in: fault.message)
    self.init(.network, "Cannot \(action) \(remote.label.excerpt): \(cause)")
  }
}
