import Basics
import Foundation
import JSON
import Synchronization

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
        .network,
        "The recording has no answer for \(request.url). Record it again, with almanac test --live or --record.",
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
