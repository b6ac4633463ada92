import Basics

/// A commit, written out for `fast-import`. It names no person and no machine.
struct CommitBuilder {
  private let repository: Repository
  private let stream: Spool
  private(set) var isEmpty = true

  init(in repository: Repository, parent: String?, message: String, at time: Instant) throws {
    self.repository = repository
    stream = try Spool(in: repository.cacheFolder)
    try stream.append(
      """
      commit \(Repository.outgoing)
      mark :1
      committer Almanac <almanac@localhost> \(max(0, time.unixSeconds)) +0000
      data \(message.utf8.count + 1)
      \(message)
      \(parent.map { "from \($0)\n" } ?? "")
      """)
  }

  /// Begins with the files of a commit that is not its parent.
  func copyFiles(of commit: String) throws {
    let tree = try repository.git.run(["rev-parse", "--verify", commit + "^{tree}"])
    try stream.append("M 040000 \(tree) \"\"\n")
  }

  mutating func write(_ text: String, to path: String) throws {
    isEmpty = false
    try stream.append("M 100644 inline \(path)\ndata \(text.utf8.count)\n")
    try stream.append(text)
    try stream.append("\n")
  }

  /// Returns its hash.
  func commit() throws -> String {
    try stream.append("\nget-mark :1\ndone\n")
    // Without --done, git would commit a stream that was cut short.
    return try repository.git.run(["fast-import", "--quiet", "--done", "--force"], input: stream)
  }
}
