import Basics
import Foundation
import JSON

/// A folder of requests, the recording of their HTTP calls, and the replies that are expected.
package struct Transcript: Sendable {
  package enum Mode: Sendable {
    case compare(Comparison)
    /// Writes the replies anew from the recording.
    case update
    /// Writes the recording anew from the services, and then the replies.
    case record
  }

  package struct Outcome: Sendable {
    package var differences: [Difference] = []
    /// The names of the files that now have other content.
    package var rewritten: [String] = []
  }

  static let requests = "requests.jsonl"
  static let recording = "recording.jsonl"
  static let replies = "replies.jsonl"

  package let folder: String

  /// `folder` itself if it has requests, or else those below it that do.
  package static func all(in folder: String) throws -> [Transcript] {
    guard Files.isFolder(folder) else {
      throw Failure(.badFile, "\(folder.excerpt) is not a folder.")
    }
    let folder = folder.count > 1 && folder.hasSuffix("/") ? String(folder.dropLast()) : folder
    if Files.exists("\(folder)/\(requests)") { return [Transcript(folder: folder)] }
    let below = (FileManager.default.subpaths(atPath: folder) ?? []).filter {
      $0.hasSuffix("/" + requests)
    }
    guard !below.isEmpty else {
      throw Failure(.badFile, "There is no \(requests) in or below \(folder.excerpt).")
    }
    return below.sorted().map { Transcript(folder: Files.folder(of: "\(folder)/\($0)")) }
  }

  package func run(_ mode: Mode, with server: ServerProgram) throws -> Outcome {
    let requests = try read(Self.requests)
    func replay(_ recording: String) throws -> String {
      try Sandbox(for: folder, requests: requests).replay(recording, with: server)
    }
    switch mode {
    case .compare(let comparison):
      let recording = try read(Self.recording, madeBy: "--live")
      let expected = try Message.all(
        in: read(Self.replies, madeBy: "--update"), called: Self.replies)
      let actual = try Message.all(in: replay(recording), called: "the output")
      return Outcome(differences: comparison.differences(expected, actual, requests: requests))
    case .update:
      return try save([Self.replies: replay(read(Self.recording, madeBy: "--live"))])
    case .record:
      let recording = try Self.tidied(Sandbox(for: folder, requests: requests).record(with: server))
      return try save([Self.recording: recording, Self.replies: replay(recording)])
    }
  }

  /// Calls that run side by side end in any order. Those to one URL keep theirs.
  private static func tidied(_ recording: String) throws -> String {
    let lines = try recording.utf8.split(separator: 0x0A).map {
      (text: String(decoding: $0, as: UTF8.self), json: try JSON(parsing: Array($0)))
    }
    let calls = lines.dropFirst()
    if let outage = calls.first(where: {
      $0.json["error"]["code"].int == Failure.Kind.network.rawValue
    }) {
      throw Failure(
        .network,
        "The files are left as they were, as a service was out of reach: \(outage.json["error"]["message"].string ?? "")"
      )
    }
    return
      (lines.prefix(1) + calls.sorted { $0.json["url"].string ?? "" < $1.json["url"].string ?? "" })
      .map { $0.text + "\n" }.joined()
  }

  private func read(_ name: String, madeBy flag: String? = nil) throws -> String {
    let path = "\(folder)/\(name)"
    if let flag, !Files.exists(path) {
      throw Failure(.badFile, "It has no \(name). Run with \(flag) to write one.")
    }
    return try Files.text(of: path)
  }

  private func save(_ files: [String: String]) throws -> Outcome {
    let changed = files.filter { (try? read($0.key))?.utf8.elementsEqual($0.value.utf8) != true }
    for (name, text) in changed {
      let file = try AtomicFile(in: folder)
      let path = "\(folder)/\(name)"
      try file.append(Array(text.utf8))
      chmod(file.temporaryPath, Files.status(of: path)?.st_mode ?? 0o644)
      try file.publish(as: path)
    }
    return Outcome(rewritten: changed.keys.sorted())
  }
}

extension Files {
  /// A whole file of UTF-8, without a byte order mark.
  static func text(of path: String) throws -> String {
    let size = try head(of: path, count: 0).size
    guard size <= Limits.importFile else {
      throw Failure.limitExceeded(
        "\(path.excerpt) is larger than \(Limits.describe(Limits.importFile)).",
        limit: Limits.importFile)
    }
    let bytes = try head(of: path, count: size).bytes
    guard let text = String(validating: bytes.trimmingPrefix([UInt8].byteOrderMark), as: UTF8.self),
      bytes.dropFirst().first != 0
    else {
      throw Failure(.badFile, "\(path.excerpt) is not UTF-8. Save it in that encoding.")
    }
    return text
  }
}
