import AlmanacCore
import Foundation
import JSON

/// The one writer of replies, and the account of accepted work that holds the reader back.
final class Outbox: @unchecked Sendable {
  private static let chunkSize = 64 << 10

  private let descriptor: Int32
  private let onClosed: @Sendable () -> Void
  private let queue = DispatchQueue(label: "almanac.output")
  /// Guards everything below, and is signalled whenever a count falls.
  private let condition = NSCondition()
  private var framing = Framing.lines
  /// Small messages share a chunk, and so one system call.
  private var chunks: [[UInt8]] = []
  private var isWriting = false
  private var unwrittenBytes = 0
  private var pendingRequests = 0
  private var pendingBytes = 0
  /// Replies that wait for the rest of their batch.
  private var heldBytes = 0

  init(descriptor: Int32, onClosed: @escaping @Sendable () -> Void) {
    (self.descriptor, self.onClosed) = (descriptor, onClosed)
  }

  func use(_ framing: Framing) { condition.withLock { self.framing = framing } }

  /// Blocks while the client has left too much unread.
  func send(_ message: [UInt8]) {
    condition.lock()
    defer { condition.unlock() }
    while unwrittenBytes >= Limits.queued { condition.wait() }
    var chunk = chunks.last?.count ?? .max < Self.chunkSize ? chunks.removeLast() : []
    unwrittenBytes -= chunk.count
    framing.frame(message, into: &chunk)
    unwrittenBytes += chunk.count
    chunks.append(chunk)
    if !isWriting {
      isWriting = true
      queue.async { self.writeChunks() }
    }
  }

  func beginRequest(bytes: Int) {
    condition.withLock {
      pendingRequests += 1
      pendingBytes += bytes
    }
  }

  func endRequest(bytes: Int) {
    condition.withLock {
      pendingRequests -= 1
      pendingBytes -= bytes
      // A busy writer signals too, so a waiting reader is woken for a run of replies, not for each.
      if !isWriting || pendingRequests % 64 == 0 { condition.broadcast() }
    }
  }

  /// Batches that were accepted before the reader paused can go on growing, so together they are
  /// held to the size of two.
  var roomForBatches: Int { condition.withLock { 2 * Limits.reply - heldBytes } }

  func hold(bytes: Int) { condition.withLock { heldBytes += bytes } }

  func waitForRoom() {
    wait {
      pendingRequests < Limits.pendingRequests
        && pendingBytes + heldBytes + unwrittenBytes < Limits.queued
    }
  }

  func waitUntilAnswered() { wait { pendingRequests == 0 } }
  func waitUntilWritten() { wait { pendingRequests == 0 && !isWriting } }

  /// The reader is not watching the output meanwhile, and a download must not outlive its client.
  private func wait(until isTrue: () -> Bool) {
    condition.withLock {
      while !isTrue() {
        if !condition.wait(until: .now + 0.5), isClosed { onClosed() }
      }
    }
  }

  private var isClosed: Bool {
    var watched = pollfd(fd: descriptor, events: 0, revents: 0)
    return poll(&watched, 1, 0) > 0 && watched.revents & Int16(POLLERR | POLLHUP) != 0
  }

  private func writeChunks() {
    var written = 0
    while let chunk = nextChunk(afterWriting: written) {
      guard chunk.withUnsafeBytes({ Files.write($0, to: descriptor) }) else { return onClosed() }
      written = chunk.count
      // Under a backlog, waking for each reply costs the lanes more than this costs the client.
      if written < Self.chunkSize, condition.withLock({ pendingRequests > 16 }) { usleep(500) }
    }
  }

  private func nextChunk(afterWriting written: Int) -> [UInt8]? {
    condition.withLock {
      unwrittenBytes -= written
      isWriting = !chunks.isEmpty
      if written > 0 { condition.broadcast() }
      return isWriting ? chunks.removeFirst() : nil
    }
  }
}
