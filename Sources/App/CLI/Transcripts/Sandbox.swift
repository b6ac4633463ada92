import Basics
import Database
import Foundation
import JSON

/// A temporary place for one run of a transcript, so that it gives the same replies from any path,
/// and files that it writes do not spoil the next run.
final class Sandbox {
  static let dataName = "$DATA"
  static let folderName = "$HERE"

  private let root: String
  private let requests: String
  /// The copy of the transcript's folder, where the server runs.
  private var here: String
  /// The paths of this run and what replies call them, the longest first.
  private var names: [(path: String, name: String)] = []

  private var data: String { root + "/data" }

  init(for folder: String, requests: String) throws {
    var template = Array((NSTemporaryDirectory() + "almanac-XXXXXX").utf8CString)
    guard let made = mkdtemp(&template), let root = Files.resolved(String(cString: made)) else {
      let reason = Files.lastError
      throw Failure(.storage, "Cannot make a folder in \(NSTemporaryDirectory()): \(reason).")
    }
    self.root = root
    self.requests = requests
    here = root
    do {
      try copy(Files.resolved(folder) ?? folder)
      try seedLibrary()
    } catch let error as CocoaError {
      throw Failure(
        .badFile, "It cannot be copied to a temporary folder: \(error.localizedDescription)")
    }
  }

  deinit { try? FileManager.default.removeItem(atPath: root) }

  /// Returns the replies, with `$DATA` and `$HERE` for the paths of this run.
  func replay(_ recording: String, with server: ServerProgram) throws -> String {
    let path = root + "/" + Transcript.recording
    try write(recording, to: path)
    return names.reduce(try run(server, ["--replay", path])) { replies, each in
      [each.path.inJSON, String(Files.url(of: each.path).dropFirst("file://".count))].reduce(
        replies
      ) {
        $0.replacingOccurrences(of: $1, with: each.name, options: .literal)
      }
    }
  }

  /// Returns the recording.
  func record(with server: ServerProgram) throws -> String {
    let path = root + "/" + Transcript.recording
    _ = try run(server, ["--record", path])
    return try Files.text(of: path)
  }

  private func run(_ server: ServerProgram, _ flags: [String]) throws -> String {
    let filled = [(Self.dataName, data), (Self.folderName, here)].reduce(requests) {
      $0.replacingOccurrences(of: $1.0, with: $1.1.inJSON, options: .literal)
    }
    try write(filled, to: root + "/in")
    return try server.run(
      flags + ["--data-dir", data, "--cache-dir", data + "/cache"], in: here, streamsIn: root)
  }

  /// Requests may name files such as `../../Fixtures/books.csv`. So the folders above are made too,
  /// as far up as requests go, with links to what the real ones hold.
  private func copy(_ folder: String) throws {
    var levels = 0
    while levels < 16, requests.contains(String(repeating: "../", count: levels + 1)) {
      levels += 1
    }
    let chain = Array(
      sequence(first: folder) { $0 == "/" ? nil : Files.folder(of: $0) }.prefix(levels + 1))
    here = root + "/files"
    for (level, real) in chain.enumerated().reversed() {
      let name = Self.folderName + String(repeating: "/..", count: level)
      names += [(here, name)] + (level > 0 && real != "/" ? [(real, name)] : [])
      guard level > 0 else { break }
      let next = String(chain[level - 1].dropFirst(real.count).trimmingPrefix("/"))
      try Files.createPrivateFolder(here)
      for entry in try FileManager.default.contentsOfDirectory(atPath: real) where entry != next {
        symlink("\(real)/\(entry)", "\(here)/\(entry)")
      }
      here += "/" + next
    }
    try FileManager.default.copyItem(atPath: folder, toPath: here)
    names = (names + [(data, Self.dataName), (folder, Self.folderName)]).sorted {
      $0.path.utf8.count > $1.path.utf8.count
    }
  }

  /// A transcript may start from a library: a backup, or a dump as SQL.
  private func seedLibrary() throws {
    let backup = here + "/almanac.db"
    let dump = here + "/almanac.sql"
    let database = data + "/almanac.db"
    try Files.createPrivateFolder(data)
    if Files.exists(backup) {
      return try FileManager.default.copyItem(atPath: backup, toPath: database)
    }
    guard Files.exists(dump) else { return }
    do {
      try Connection(path: database, access: .createIfMissing, busyTimeout: .zero).execute(
        script: Files.text(of: dump))
    } catch let error as SQLiteError {
      throw Failure(.badFile, "Its almanac.sql cannot be run: \(error).")
    }
  }

  private func write(_ text: String, to path: String) throws {
    guard !FileManager.default.createFile(atPath: path, contents: Data(text.utf8)) else { return }
    throw Failure(.storage, "Cannot write \(path). Is the disk full?")
  }
}

extension String {
  /// As it stands between the quotes of a JSON string.
  fileprivate var inJSON: String {
    String(decoding: JSON(self).bytes.dropFirst().dropLast(), as: UTF8.self)
  }
}
