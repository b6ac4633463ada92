import AlmanacCore
import Foundation
import JSON
import Synchronization

private struct SavedExchange: Sendable {
  let url: String
  let isRetry: Bool
  let outcome: Result<HTTPReply, Failure>

  var json: JSON {
    var line: JSON = ["url": .string(url)]
    if isRetry { line = line.adding("retry", true) }
    switch outcome {
    case .failure(let failure): return line.adding("error", failure.json)
    case .success(let reply):
      line = line.adding("status", .integer(reply.status))
      if let seconds = reply.retryAfter { line = line.adding("retryAfter", .integer(seconds)) }
      if let time = reply.expires { line = line.adding("expires", .string(time.iso8601)) }
      if let date = reply.lastModified { line = line.adding("lastModified", .string(date)) }
      if let text = String(validating: reply.body, as: UTF8.self) {
        return line.adding("body", .string(text))
      }
      return line.adding("base64", .string(Data(reply.body).base64EncodedString()))
    }
  }
}

extension SavedExchange {
  /// For recordings written by hand, `json` may stand for `body`.
  init?(_ line: JSON) {
    guard let url = line["url"].string else { return nil }
    (self.url, isRetry) = (url, line["retry"] == true)
    if let kind = line["error"]["code"].int.flatMap(Failure.Kind.init(rawValue:)) {
      let data = line["error"]["data"]
      let facts = data.members?.filter { $0.key != "kind" && $0.key != "retryable" }
      outcome = .failure(
        Failure(
          kind, line["error"]["message"].string ?? "", facts: .object(facts ?? []),
          retryable: data["retryable"].bool))
    } else {
      guard let status = line["status"].int else { return nil }
      let binary = line["base64"].string.flatMap { Data(base64Encoded: $0) }.map(Array.init)
      let body = line["body"].string.map { Array($0.utf8) } ?? binary ?? line.member("json")?.bytes
      var reply = HTTPReply(status: status, body: body ?? [], retryAfter: line["retryAfter"].int)
      reply.expires = line["expires"].instant
      reply.lastModified = line["lastModified"].string
      outcome = .success(reply)
    }
  }
}

/// Writes each exchange as it ends, so a killed process leaves a usable recording.
package final class Recorder: Sendable {
  package let path: String
  private let header: RecordingHeader
  private let descriptor = Atomic<Int32>(-1)
  private let queue = DispatchQueue(label: "almanac.recorder")

  package init(path: String, header: RecordingHeader) { (self.path, self.header) = (path, header) }

  /// Creates or empties the file.
  package func start() throws {
    let opened = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0o600)
    guard opened >= 0 else { throw unwritable() }
    descriptor.store(opened, ordering: .releasing)
    try append(header.json)
  }

  func record(_ request: HTTPRequest, through network: any Transport) async throws -> HTTPReply {
    var request = request
    let copy = request.download.map(CopyingSink.init)
    request.download = copy
    var outcome = await Result(awaiting: { try await network.send(request) }).mapError {
      Failure($0)
    }
    if let copy, case .success(var reply) = outcome, reply.status == 200 {
      reply.body = copy.body.withLock { $0 }
      outcome = .success(reply)
    }
    let exchange = SavedExchange(url: request.url, isRetry: request.isRetry, outcome: outcome)
    try await queue.perform { try self.append(exchange.json) }
    return try outcome.get()
  }

  private func append(_ line: JSON) throws {
    let descriptor = descriptor.load(ordering: .acquiring)
    let isWritten = (line.bytes + [0x0A]).withUnsafeBytes { Files.write($0, to: descriptor) }
    guard isWritten else { throw unwritable() }
  }

  private func unwritable() -> Failure {
    let reason = Files.lastError
    return Failure(.storage, "Cannot write the recording \(path): \(reason).")
  }

  private final class CopyingSink: DownloadSink {
    let sink: any DownloadSink
    let body = Mutex<[UInt8]>([])

    init(_ sink: any DownloadSink) { self.sink = sink }

    func receive(_ bytes: UnsafeRawBufferPointer, expectedSize: Int?) throws {
      body.withLock { $0 += bytes }
      try sink.receive(bytes, expectedSize: expectedSize)
    }
  }
}

/// Answers from a recording. A URL's exchanges are used in order, and its last one repeats.
package final class Replayer: Transport {
  package let header: RecordingHeader
  private let exchanges: [String: [SavedExchange]]
  private let positions = Mutex<[String: Int]>([:])

  package init(path: String) throws {
    _ = try Files.head(of: path, count: 0)
    let lines = Array(FileManager.default.contents(atPath: path) ?? Data())
      .trimmingPrefix([UInt8].byteOrderMark).split(
        separator: 0x0A, omittingEmptySubsequences: false
      )
      .enumerated().filter { $0.element.contains { $0 > 0x20 } }
      .map { (number: $0.offset + 1, json: (try? JSON(parsing: Array($0.element))) ?? .null) }
    guard let header = lines.first.flatMap({ RecordingHeader($0.json) }) else {
      throw Failure(.badFile, "\(path) is not a recording made by --record.")
    }
    guard header.format <= RecordingHeader.newestFormat else {
      throw Failure(
        .badFile, "\(path) was recorded by a newer Almanac. Upgrade, or record it again.")
    }
    self.header = header
    let saved = try lines.dropFirst().map { line in
      guard let exchange = SavedExchange(line.json) else {
        throw Failure(.badFile, "Line \(line.number) of \(path) is not a recorded exchange.")
      }
      return exchange
    }
    exchanges = Dictionary(grouping: saved, by: \.url)
  }

  func send(_ request: HTTPRequest) async throws -> HTTPReply {
    guard let saved = exchanges[request.url] else {
      var failure = Failure(
        .network, "The recording has no answer for \(request.url). Record it again.",
        facts: ["url": .string(request.url)], retryable: false)
      failure.isOutage = false
      throw failure
    }
    let exchange = positions.withLock { positions in
      var position = positions[request.url].map { $0 + 1 } ?? 0
      // When recorded, this call may have run out of time before its last retry. A retry now must not
      // use up the exchange of a later call.
      let isPastCall = position == saved.count || request.isRetry && !saved[position].isRetry
      if isPastCall, position > 0 { position -= 1 }
      positions[request.url] = position
      return saved[position]
    }
    let reply = try exchange.outcome.get()
    if reply.status == 200, let sink = request.download {
      try await DispatchQueue.disk.perform {
        try reply.body.withUnsafeBytes { try sink.receive($0, expectedSize: $0.count) }
      }
    }
    return reply
  }
}
