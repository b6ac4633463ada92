import Basics
import BookModel
import Database
import JSON
import Library

/// What a sync needs of the rest of Almanac.
package protocol SyncHost: Sendable {
  var store: Store { get }
  var cacheFolder: String { get }
  var clock: WallClock { get }
  var syncConfiguration: SyncConfiguration { get }

  var sharedSettingNames: [String] { get }
  /// Those that the user has set.
  func sharedSettings(in db: Connection) throws -> [String: JSON]
  /// Null resets it. Writes nothing if the value is refused.
  func set(setting name: String, to value: JSON, in transaction: Transaction, activity: Activity)
    throws

  /// As the method `undo`, in a transaction that is under way.
  func undo(_ change: Int, in transaction: Transaction, activity: Activity) throws
  /// Follows a commit.
  func tidyDownloads(after changes: LinkChanges, in library: Library)
  /// Follows the commit of a purge that came from another machine.
  func eraseTraces(of purge: Purge) throws
}

package struct SyncConfiguration: Sendable {
  package var git: Git.Configuration
  /// Of Almanac.
  let version: String

  package init(git: Git.Configuration, version: String) {
    self.git = git
    self.version = version
  }
}

/// What is to become of a library that a backup has taken back in time.
package enum RestoreChoice: String, Sendable, CaseIterable {
  /// The other machines follow it back.
  case publish
  /// It takes in all that has happened since.
  case catchUp
}
