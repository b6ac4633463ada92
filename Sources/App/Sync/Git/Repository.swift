import Basics
import Foundation

/// `sync.git` in the cache folder: a bare copy of the remote, which can always be fetched again.
/// Whoever has one holds `sync.lock`.
final class Repository {
  private static let branch = "refs/heads/main"
  private static let fetched = "refs/fetched"
  static let outgoing = "refs/outgoing"

  let git: Git
  let cacheFolder: String
  private let lock: Int32
  /// The commits that are here with all their history.
  private var complete: Set<String> = []

  /// Waits for another sync to end.
  init(in cacheFolder: String, _ configuration: Git.Configuration, activity: Activity) throws {
    self.cacheFolder = cacheFolder
    git = Git(folder: cacheFolder + "/sync.git", configuration: configuration, activity: activity)
    lock = try Self.openLock(in: cacheFolder)
    while flock(lock, LOCK_EX | LOCK_NB) != 0, errno == EWOULDBLOCK {
      try activity.checkCancellation()
      activity.report("Waiting for another sync", done: 0)
      usleep(20_000)
    }
    // A git that was killed leaves these.
    for name in [Self.fetched, Self.outgoing, "packed-refs"] {
      unlink("\(git.folder)/\(name).lock")
    }
    do {
      complete = Set(try git.run(["for-each-ref", "--format=%(objectname)"]).pieces(between: "\n"))
    } catch is Git.Fault {
      try rebuild()
    }
  }

  deinit { close(lock) }

  /// Leaves the repository alone while a sync is using it.
  static func delete(in cacheFolder: String) throws {
    guard Files.exists(cacheFolder + "/sync.git") else { return }
    let lock = try openLock(in: cacheFolder)
    defer { close(lock) }
    if flock(lock, LOCK_EX | LOCK_NB) == 0 { try remove(cacheFolder + "/sync.git") }
  }

  func rebuild() throws {
    try Self.remove(git.folder)
    complete = []
    try git.run(["init", "--quiet", "--bare", "--template=", "--object-format=sha1"])
  }

  var isDamaged: Bool {
    do { try git.run(["fsck", "--no-dangling", "--no-progress"]) } catch {
      return error is Git.Fault
    }
    return false
  }

  /// The remote's `main`, and whether it has another branch.
  static func branches(of remote: Remote, with git: Git) throws -> (main: String?, hasOthers: Bool)
  {
    let lines = try git.transfer(["ls-remote", "--heads", "--", remote.address], "Connecting")
      .pieces(between: "\n").compactMap { $0.halves(at: "\t") }
    return (lines.first { $0.after == branch }?.before, lines.contains { $0.after != branch })
  }

  /// Returns the commit that it brought, which may be later than `expected`.
  func fetch(_ expected: String, from remote: Remote) throws -> String {
    guard !complete.contains(expected) else { return expected }
    try git.transfer(
      [
        "fetch", "--progress", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules",
        "--no-prune", "--", remote.address, "+\(Self.branch):\(Self.fetched)",
      ], "Fetching")
    let commit = try git.run(["rev-parse", "--verify", Self.fetched + "^{commit}"])
    complete.insert(commit)
    return commit
  }

  /// Without `replacing`, the remote takes it only as a child of what it has.
  func push(_ commit: String, to remote: Remote, replacing: String? = nil) throws {
    // Git passes none of our settings on to a repository on this machine. It may be on a disk that is
    // unplugged next, and it has its own hooks, which the user's global ones would replace.
    let receiver = "git -c core.fsync=committed -c core.hooksPath=hooks receive-pack"
    let local = remote.path == nil ? [] : ["--receive-pack=" + receiver]
    let lease = replacing.map { ["--force-with-lease=\(Self.branch):\($0)"] } ?? []
    try git.transfer(
      [
        "push", "--progress", "--no-verify", "--no-signed", "--no-follow-tags",
        "--no-recurse-submodules",
      ]
        + local + lease + ["--", remote.address, "\(commit):\(Self.branch)"], "Sending")
    complete.insert(commit)
  }

  func has(_ commit: String) throws -> Bool {
    try succeeds(["cat-file", "-e", commit + "^{commit}"])
  }

  func isAncestor(_ commit: String, of tip: String) throws -> Bool {
    if try commit == tip || succeeds(["merge-base", "--is-ancestor", commit, tip]) { return true }
    // Damage gives the same answer, and makes this throw.
    try git.run(["rev-list", "--quiet", tip])
    return false
  }

  /// Packs loose objects once there are many.
  func tidy() throws {
    try git.run(["-c", "gc.auto=6700", "-c", "gc.autoDetach=false", "gc", "--auto", "--quiet"])
  }

  /// Deletes all that is not part of `commit`.
  func prune(keeping commit: String) throws {
    try git.run(["update-ref", Self.fetched, commit])
    try git.run(["update-ref", "-d", Self.outgoing])
    try git.run(["gc", "--quiet", "--prune=now"])
    complete = [commit]
  }

  private func succeeds(_ arguments: [String]) throws -> Bool {
    do { try git.run(arguments) } catch is Git.Fault { return false }
    return true
  }

  private static func openLock(in folder: String) throws -> Int32 {
    try Files.createPrivateFolder(folder)
    let lock = open(folder + "/sync.lock", O_RDWR | O_CREAT | O_CLOEXEC, 0o600)
    guard lock >= 0 else {
      let reason = Files.lastError
      throw Failure(.storage, "Cannot write in \(folder): \(reason). Check its permissions.")
    }
    return lock
  }

  private static func remove(_ path: String) throws {
    guard Files.exists(path) else { return }
    do { try FileManager.default.removeItem(atPath: path) } catch {
      throw Failure(.storage, "Cannot delete \(path). Check its owner and mode.")
    }
  }
}
