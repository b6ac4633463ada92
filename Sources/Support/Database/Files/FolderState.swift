import Basics
import Foundation
import JSON

/// `almanac.state`: what must outlive the loss of the database. It is written under the write lock.
struct FolderState {
  static let fileName = "almanac.state"
  /// The text is padded to this, so that a write replaces it in one sector.
  private static let size = 512

  /// The last id of each table, and the commits on each topic.
  var counters = Counters()
  /// Differs after each restore, which tells other processes that new files are no accident.
  var restoreID: String?
  /// While a restore is pending: the name in `backups` for each file that it keeps, by its suffix.
  var setAside: JSON = .null

  init(counters: Counters, restoreID: String?) {
    self.counters = counters
    self.restoreID = restoreID
  }

  /// Empty where the file is missing or damaged.
  init(in folder: String) {
    let bytes = try? Files.head(of: "\(folder)/\(Self.fileName)", count: 8 * Self.size).bytes
    let json = (try? JSON(parsing: Array(bytes?.prefix { $0 != .lineFeed } ?? []))) ?? .null
    counters = Counters(json["counters"])
    restoreID = json["restore"].string
    setAside = json["setAside"]
  }

  func save(in folder: String, syncing: Bool = false) throws {
    let json: JSON = ["counters": counters.json, "restore": JSON(restoreID), "setAside": setAside]
    var bytes = json.bytes
    bytes += repeatElement(.lineFeed, count: max(1, Self.size - bytes.count))
    let descriptor = open("\(folder)/\(Self.fileName)", O_WRONLY | O_CREAT | O_CLOEXEC, 0o600)
    defer { if descriptor >= 0 { close(descriptor) } }
    guard descriptor >= 0, bytes.withUnsafeBytes({ Files.write($0, to: descriptor) }),
      !syncing || fsync(descriptor) == 0
    else {
      let reason = Files.lastError
      throw Failure(.storage, "Cannot write in \(folder): \(reason).")
    }
  }
}
