import Basics
import Dispatch
import JSON
import Synchronization

/// A downloaded file that has no name yet.
package struct Download: Sendable {
  package static let headLength = 1024

  package let file: AtomicFile
  /// The first bytes, which tell its type.
  package let head: [UInt8]
}

extension Web {
  /// Streams `url` into `folder`. Nil when the server says that there is no such file.
  ///
  /// `checkHead` sees the first bytes as soon as they are in, and throws to give up on the rest.
  /// With a `service`, its rate limit and retries apply in place of `limiter`.
  /// `finish` may block. Unless it publishes the file, the file is removed when this returns.
  package func download<Value: Sendable>(
    _ url: String, into folder: String, sizeLimit: Int, limiter: ConcurrencyLimiter,
    service: WebService? = nil, activity: Activity,
    checkHead: @escaping @Sendable ([UInt8]) throws -> Void,
    finish: @escaping @Sendable (Download) throws -> Value?
  ) async throws -> Value? {
    guard url.isWebURL else { throw Failure.notAWebAddress(url) }
    func attempt(_ send: Send) async throws -> Value? {
      let file = try await DispatchQueue.disk.perform {
        try Files.createPrivateFolder(folder)
        return try AtomicFile(in: folder)
      }
      let sink = FileSink(file: file, activity: activity, check: checkHead)
      var request = HTTPRequest(url)
      request.download = sink
      request.sizeLimit = sizeLimit
      request.timeout = configuration.timeout
      let outcome = await Result(awaiting: { try await send(request) })
      // A queue of its own, since syncing a large file would hold up the small file operations.
      return try await DispatchQueue(label: "almanac.download").perform {
        defer { sink.close() }
        let reply = try outcome.get()
        if reply.status == 404 || reply.status == 410 { return nil }
        guard reply.status == 200 else {
          let host = (try? WebAddress(url))?.host ?? url.excerpt
          throw WebService(id: host, name: host).failure(for: reply).with("url", JSON(url).excerpt)
        }
        let head = sink.head
        if head.count < Download.headLength { try checkHead(head) }
        return try finish(Download(file: file, head: head))
      }
    }
    if let service { return try await retrying(service, attempt) }
    return try await within(limiter) { try await attempt(send) }
  }
}

private final class FileSink: DownloadSink {
  private let activity: Activity
  private let check: @Sendable ([UInt8]) throws -> Void
  private let state: Mutex<(file: AtomicFile?, head: [UInt8], size: Int)>

  init(file: AtomicFile, activity: Activity, check: @escaping @Sendable ([UInt8]) throws -> Void) {
    self.activity = activity
    self.check = check
    state = Mutex((file, [], 0))
  }

  var head: [UInt8] { state.withLock { $0.head } }

  /// The curl thread may hold the sink a moment longer, and a failed file must be gone by the reply.
  func close() { state.withLock { $0.file.take()?.close() } }

  func receive(_ bytes: UnsafeRawBufferPointer, expectedSize: Int?) throws {
    let size = try state.withLock { state in
      if state.head.count < Download.headLength {
        state.head += bytes.prefix(Download.headLength - state.head.count)
        if state.head.count == Download.headLength { try check(state.head) }
      }
      try state.file?.append(bytes)
      state.size += bytes.count
      return state.size
    }
    activity.report("Downloading", done: size, total: expectedSize)
  }
}
