import Basics
import Foundation
import JSON
import Synchronization

/// Writes each exchange as it ends, so a killed process leaves a usable recording.
package final class Recorder: Sendable {
  package let path: String
  private let header: RecordingHeader
  private let descriptor = Atomic<Int32>(-1)
  private let queue = DispatchQueue(label: "almanac.recorder")

  package init(path: String, header: RecordingHeader) {
    self.path = path
    self.header = header
  }

  /// Creates the file, or empties an earlier recording. A pipe or a device is written to as it is.
  package func start() throws {
    if let (head, size) = try? Files.head(of: path, count: 64 << 10), size > 0,
      (try? JSON(parsing: Array(head.prefix { $0 != .lineFeed }))).flatMap(RecordingHeader.init)
        == nil
    {
      throw Failure(
        .conflict,
        "\(path.excerpt) is not a recording, and --record would replace it. Choose another file.")
    }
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
