import Basics
import Foundation

/// The one writer of replies. It also counts the work in hand, so that the reader can pause.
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
  private var tasksAwaitingRoom: [Promise<Void>] = []

  init(descriptor: Int32, onClosed: @escaping @Sendable () -> Void) {
    self.descriptor = descriptor
    self.onClosed = onClosed
  }

  func use(_ framing: Framing) { condition.withLock { self.framing = framing } }

  /// Never blocks. Whoever has much to send waits for room first.
  func send(_ message: [UInt8]) {
    condition.lock()
    defer { condition.unlock() }
    var chunk = takeChunk(withRoomFor: message.count + Framing.maxAdded)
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

  /// Pausing the reader does not stop the replies of batches that it has already accepted from
  /// growing, so together those may take twice the limit of one reply.
  var roomForBatches: Int { condition.withLock { 2 * Limits.reply - heldBytes } }

  func hold(bytes: Int) { condition.withLock { heldBytes += bytes } }

  var hasRoom: Bool { condition.withLock { unwrittenBytes < Limits.queued } }

  func waitForRoom() { wait { unwrittenBytes < Limits.queued } }

  func room() async {
    while !hasRoom {
      let written = Promise<Void>()
      condition.withLock {
        if isWriting { tasksAwaitingRoom.append(written) } else { written.resolve(.success(())) }
      }
      guard (try? await written.value) != nil else { return }
    }
  }

  /// Holds the reader back while too much work is in hand.
  func waitUntilMoreIsWelcome() {
    wait {
      pendingRequests < Limits.pendingRequests
        && pendingBytes + heldBytes + unwrittenBytes < Limits.queued
    }
  }

  func waitUntilAnswered() { wait { pendingRequests == 0 } }
  func waitUntilWritten() { wait { pendingRequests == 0 && !isWriting } }

  /// Checks twice a second whether the client has gone. The reader, which usually notices that, may
  /// be the one waiting here, and a download must not outlive its client.
  private func wait(until isTrue: () -> Bool) {
    Background.assertMayBlock()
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

  /// A chunk never grows, because doubling would take memory that the limit does not count.
  private func takeChunk(withRoomFor size: Int) -> [UInt8] {
    if let last = chunks.last, last.capacity - last.count >= size { return chunks.removeLast() }
    var chunk: [UInt8] = []
    chunk.reserveCapacity(isWriting && size < Self.chunkSize / 4 ? Self.chunkSize : size)
    return chunk
  }

  private func writeChunks() {
    var written = 0
    while let chunk = nextChunk(afterWriting: written) {
      guard chunk.withUnsafeBytes({ Files.write($0, to: descriptor) }) else { return onClosed() }
      written = chunk.count
      // With many requests waiting, a short pause lets their replies share one write. That saves more
      // time than it adds.
      if condition.withLock({ pendingRequests > 16 && chunks.count < 2 }) { usleep(500) }
    }
  }

  private func nextChunk(afterWriting written: Int) -> [UInt8]? {
    condition.withLock {
      unwrittenBytes -= written
      isWriting = !chunks.isEmpty
      if written > 0 { condition.broadcast() }
      if unwrittenBytes < Limits.queued {
        for task in exchange(&tasksAwaitingRoom, with: []) { task.resolve(.success(())) }
      }
      return isWriting ? chunks.removeFirst() : nil
    }
  }
}
